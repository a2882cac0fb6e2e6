package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the left side in batches, and fetches each batch's matches by key in one read. */
public record LookupJoin(Operator left, Lookup right, JoinRule rule) implements Operator {
  private static final int MAX_KEYS = 256;
  private static final int MAX_ROWS = 4096;
  private static final int FIRST_BATCH = 64;

  @Override
  public RowCursor open(Run run, long wanted) {
    RowCursor leftRows = rule.keepsLeft() ? left.open(run, wanted) : left.open(run);
    Run.Holding holding = run.hold("A join");
    return new RowCursor() {
      private RowCursor batch = Cursors.EMPTY;
      private long batchRows = Math.max(1, Math.min(wanted, FIRST_BATCH));
      private long read;
      private boolean ended;

      @Override
      public @Nullable Object @Nullable [] next() {
        var row = batch.next();
        while (row == null && !ended) {
          batch.close();
          batch = Cursors.EMPTY;
          batch = nextBatch();
          row = batch.next();
        }
        return row;
      }

      private RowCursor nextBatch() {
        holding.release();
        List<@Nullable Object[]> rows = new ArrayList<>();
        Map<Object, @Nullable Object[]> keys = new LinkedHashMap<>();
        while (!ended && rows.size() < batchRows && keys.size() < MAX_KEYS && !isHeavy()) {
          var row = leftRows.next();
          ended = row == null || (rule.keepsLeft() && ++read >= wanted);
          if (row != null) {
            holding.add(row);
            rows.add(row);
            addKey(rule, row, keys, run);
          }
        }
        batchRows = Math.min(MAX_ROWS, 4 * batchRows);
        return match(rule, rows, keys.values(), right, run);
      }

      /** Wide rows make shorter batches, so that a join by key streams whatever they hold. */
      private boolean isHeavy() {
        return holding.bytes() > run.context().memoryBudget() / 16;
      }

      @Override
      public void close() {
        holding.release();
        batch.close();
        leftRows.close();
      }
    };
  }

  static void addKey(
      JoinRule rule, @Nullable Object[] row, Map<Object, @Nullable Object[]> keys, Run run) {
    @Nullable Object[] values = Exprs.evalAll(rule.leftKeys(), row, run);
    Object key = RowKeys.forEquality(values);
    if (key != null) {
      keys.putIfAbsent(key, values);
    }
  }

  static RowCursor match(
      JoinRule rule,
      List<@Nullable Object[]> leftRows,
      Collection<@Nullable Object[]> keys,
      Lookup right,
      Run run) {
    RowCursor fetched =
        keys.isEmpty()
            ? Cursors.EMPTY
            : Cursors.concat(List.of(keys), all -> right.fetch(run, all));
    return new Matcher(rule, true, leftRows, fetched, run);
  }

  @Override
  public String describe() {
    return "Lookup " + rule + ": " + right.describe();
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left);
  }
}
