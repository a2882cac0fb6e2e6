package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scan that a correlated subquery repeats for each outer row. From its second run on, it answers
 * from a hash table, so that the table is scanned twice instead of once a row.
 *
 * @param first the scan with all its conditions, which streams
 * @param kept the scan with only those that are the same for every outer row
 * @param keys values of a kept row, which must equal the probes
 * @param probes values of the outer row
 */
public record KeptScan(
    Operator first, Operator kept, List<Expr> keys, List<Expr> probes, List<Expr> conditions)
    implements Operator {
  private static final class State {
    boolean started;
    @Nullable Map<Object, List<@Nullable Object[]>> rows;
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    State state = run.kept(this, State::new);
    if (!state.started) {
      state.started = true;
      return first.open(run, wanted);
    }
    if (state.rows == null) {
      state.rows = load(run);
    }
    Object key = RowKeys.forEquality(Exprs.evalAll(probes, Expr.NO_ROW, run));
    List<@Nullable Object[]> matches = key == null ? null : state.rows.get(key);
    return matches == null
        ? Cursors.EMPTY
        : Cursors.filter(Cursors.copies(matches), run, row -> Exprs.allHold(conditions, row, run));
  }

  private Map<Object, List<@Nullable Object[]>> load(Run run) {
    Map<Object, List<@Nullable Object[]>> rows = new HashMap<>();
    Run.Holding holding = run.hold("A correlated subquery without a key or index");
    kept.forEach(
        run,
        row -> {
          Object key = RowKeys.forEquality(Exprs.evalAll(keys, row, run));
          if (key != null) {
            holding.add(row);
            rows.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(row);
          }
        });
    return rows;
  }

  @Override
  public String describe() {
    return "Keep for later outer rows";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(first);
  }
}
