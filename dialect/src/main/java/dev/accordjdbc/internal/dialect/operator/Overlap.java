package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * INTERSECT or EXCEPT: the rows of the first input that are in every other, or in none.
 *
 * @param all whether a row of another input matches just one row of the first
 */
public record Overlap(List<Operator> inputs, boolean intersect, boolean all) implements Operator {
  @Override
  public RowCursor open(Run run, long wanted) {
    Run.Holding holding = run.hold(describe());
    Map<Object, Long> counts = count(inputs.get(1), run, holding);
    for (Operator other : inputs.subList(2, inputs.size())) {
      Map<Object, Long> more = count(other, run, holding);
      if (intersect) {
        counts.replaceAll((key, count) -> Math.min(count, more.getOrDefault(key, 0L)));
      } else {
        more.forEach((key, count) -> counts.merge(key, count, Long::sum));
      }
    }
    RowCursor rows = inputs.get(0).open(run);
    return Cursors.closing(
        Cursors.filter(rows, run, row -> match(counts, RowKeys.of(row)) == intersect),
        () -> {
          holding.release();
          rows.close();
        });
  }

  private boolean match(Map<Object, Long> counts, Object key) {
    long count = counts.getOrDefault(key, 0L);
    if (all && count > 0) {
      counts.put(key, count - 1);
    }
    return count > 0;
  }

  private static Map<Object, Long> count(Operator input, Run run, Run.Holding holding) {
    Map<Object, Long> counts = new HashMap<>();
    input.forEach(
        run,
        row -> {
          if (counts.merge(RowKeys.of(row), 1L, Long::sum) == 1) {
            holding.add(row);
          }
        });
    return counts;
  }

  @Override
  public String describe() {
    return intersect ? "Intersect" : "Except";
  }
}
