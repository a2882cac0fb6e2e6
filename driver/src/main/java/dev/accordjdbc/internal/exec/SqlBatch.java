package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.plan.BlindWrite;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.BlindWrites;
import dev.accordjdbc.internal.engine.Transaction;
import dev.accordjdbc.internal.engine.commit.Change;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs SQL writes of one kind to one table, as if one after another but in far fewer requests. */
final class SqlBatch {
  private static final int CHECKED_AT_ONCE = 64;
  private static final int BLIND_AT_ONCE = 5_000;

  /** A statement with its values. */
  record Entry(SqlWrite write, Invocation invocation) {
    WritePlan plan() {
      return write.plan(invocation);
    }
  }

  private final Session session;
  private final Consumer<Result.Count> counts;

  /** One wrong guess wastes a block, and the rest of the batch is likely to be the same. */
  private boolean mayGuess = true;

  SqlBatch(Session session, Consumer<Result.Count> counts) {
    this.session = session;
    this.counts = counts;
  }

  void execute(List<Entry> entries) {
    session.checkWritable();
    int done = 0;
    while (done < entries.size()) {
      Entry first = entries.get(done);
      if (first.write().isBlind(first.plan())) {
        done += blind(next(entries, done, BLIND_AT_ONCE));
      } else {
        List<Entry> some = next(entries, done, CHECKED_AT_ONCE);
        done += session.autoCommit() ? inAutoCommit(some) : inTransaction(some);
      }
    }
  }

  /**
   * Runs the leading blind writes of one row and the statement after them, and returns how many.
   */
  private int blind(List<Entry> entries) {
    Table table = entries.get(0).plan().table();
    BlindWrites writes =
        new BlindWrites(session.database(), table, entries.get(0).invocation().call());
    List<Change> changes = new ArrayList<>();
    Deque<Result.Count> results = new ArrayDeque<>();
    Supplier<SqlWrite.Written> last = null;
    try {
      for (Entry entry : entries) {
        WritePlan plan = entry.plan();
        List<BlindWrite> rows = entry.write().blindWrites(plan, entry.invocation());
        if (rows == null || rows.size() != 1 || plan.table() != table) {
          // With the rows that it has, since making them again would generate other values.
          last = () -> entry.write().write(plan, entry.invocation(), rows);
          break;
        }
        results.add(entry.write().writtenBlind(plan, entry.invocation(), rows).asCount());
        changes.add(writes.encode(rows.get(0)));
      }
    } finally {
      // Those before an entry that failed are written, and a failure of theirs comes first.
      writes.writeAll(
          changes,
          written -> IntStream.range(0, written).forEach(i -> counts.accept(results.remove())));
    }
    if (last == null) {
      return changes.size();
    }
    counts.accept(last.get().asCount());
    return changes.size() + 1;
  }

  private int inAutoCommit(List<Entry> entries) {
    Table table = entries.get(0).plan().table();
    // The server's own CHECK would see only the last value of a row.
    if (entries.size() > 1
        && table.storage().isAccord()
        && table.storage().checkedColumns().isEmpty()) {
      // A read for keys that are returned, or of static values, takes no guess.
      mayGuess &= !table.hasStatics() && entries.get(0).invocation().keys().equals(KeyRequest.NONE);
      List<TableRead> reads = firstReads(entries);
      List<SqlWrite.Written> results = List.of();
      if (!Constraints.anyOn(session, table)
          && reads.stream().allMatch(read -> mayGuess && read.guess() != null)) {
        results = session.alone().writeTogether(entries, List.of());
        mayGuess &= !results.isEmpty();
      }
      if (results.isEmpty() && !reads.isEmpty()) {
        results = session.alone().writeTogether(entries, reads);
      }
      if (!results.isEmpty()) {
        results.forEach(written -> counts.accept(written.asCount()));
        return results.size();
      }
    }
    return oneByOne(entries);
  }

  private int inTransaction(List<Entry> entries) {
    Transaction transaction = session.work().transaction();
    List<TableRead> reads = firstReads(entries);
    if (reads.size() > 1) {
      transaction.prefetch(reads);
    }
    try {
      return oneByOne(entries);
    } finally {
      transaction.dropPrefetched();
    }
  }

  private int oneByOne(List<Entry> entries) {
    entries.forEach(
        entry -> counts.accept(entry.write().write(entry.plan(), entry.invocation()).asCount()));
    return entries.size();
  }

  private List<TableRead> firstReads(List<Entry> entries) {
    List<TableRead> reads = new ArrayList<>(entries.size());
    try {
      for (Entry entry : entries) {
        TableRead read = entry.plan().firstRead(session.outsideTransaction(entry.invocation()));
        if (read != null) {
          reads.add(read);
        }
      }
      return reads;
    } catch (DbException e) {
      // The statement with the bad value fails in its turn, and none after it runs.
      return reads;
    }
  }

  private static List<Entry> next(List<Entry> entries, int from, int most) {
    return entries.subList(from, Math.min(entries.size(), from + most));
  }
}
