package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds the smaller side and streams the larger. There are no statistics, so it finds the smaller
 * by reading both in turn until one ends.
 *
 * @param index fetches right rows through an index, which is used if the left side has few rows
 */
public record HashJoin(Operator left, Operator right, JoinRule rule, @Nullable Lookup index)
    implements Operator {
  /** The most left rows for which asking an index, one request each, is likely to beat a scan. */
  private static final int FEW_ROWS = 100;

  /** One side, with the rows that have been read ahead. */
  private static final class Side implements RowCursor {
    final Deque<@Nullable Object[]> ahead = new ArrayDeque<>();
    final RowCursor rows;
    final Run.Holding holding;
    boolean ended;

    Side(Operator input, Run run) {
      rows = Cursors.concat(List.of(input), operator -> operator.open(run));
      holding = run.hold("A join without a key");
    }

    void readAhead() {
      var row = rows.next();
      ended = row == null;
      if (row != null) {
        holding.add(row);
        ahead.add(row);
      }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
      var row = ahead.poll();
      if (row == null) {
        return ended ? null : rows.next();
      }
      holding.remove(row);
      return row;
    }

    @Override
    public void close() {
      holding.release();
      rows.close();
    }
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    Side leftSide = new Side(left, run);
    Side rightSide = new Side(right, run);
    RowCursor joined = Cursors.concat(List.of(run), unused -> join(leftSide, rightSide, run));
    return Cursors.closing(
        joined,
        () -> {
          joined.close();
          leftSide.close();
          rightSide.close();
        });
  }

  private RowCursor join(Side leftSide, Side rightSide, Run run) {
    int lead = index == null ? 0 : FEW_ROWS;
    while (!leftSide.ended && leftSide.ahead.size() <= lead) {
      leftSide.readAhead();
    }
    if (index != null && leftSide.ended) {
      Map<Object, @Nullable Object[]> keys = new LinkedHashMap<>();
      leftSide.ahead.forEach(row -> LookupJoin.addKey(rule, row, keys, run));
      return LookupJoin.match(rule, new ArrayList<>(leftSide.ahead), keys.values(), index, run);
    }
    while (!leftSide.ended && !rightSide.ended) {
      run.context().checkAlive();
      (leftSide.holding.bytes() <= rightSide.holding.bytes() ? leftSide : rightSide).readAhead();
    }
    return leftSide.ended
        ? new Matcher(rule, true, new ArrayList<>(leftSide.ahead), rightSide, run)
        : new Matcher(rule, false, new ArrayList<>(rightSide.ahead), leftSide, run);
  }

  @Override
  public String describe() {
    return "Hash " + rule + (index == null ? "" : "; for few rows: " + index.describe());
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left, right);
  }
}
