package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.plan.BlindWrite;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.engine.BlindWrites;
import dev.accordjdbc.internal.engine.Transaction;
import dev.accordjdbc.internal.engine.commit.Change;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Runs one SQL write for many sets of values, as if one after another but in far fewer requests.
 */
final class SqlBatch {
  private static final int CHECKED_AT_ONCE = 64;
  private static final int BLIND_AT_ONCE = 5_000;

  private final Session session;
  private final SqlWrite write;
  private final Consumer<Result.Count> counts;

  SqlBatch(Session session, SqlWrite write, Consumer<Result.Count> counts) {
    this.session = session;
    this.write = write;
    this.counts = counts;
  }

  void execute(List<Invocation> invocations) {
    session.checkWritable();
    int done = 0;
    while (done < invocations.size()) {
      int blind = blind(next(invocations, done, BLIND_AT_ONCE));
      List<Invocation> some = next(invocations, done, CHECKED_AT_ONCE);
      done += blind > 0 ? blind : session.autoCommit() ? inAutoCommit(some) : inTransaction(some);
    }
  }

  /** Writes the leading statements that are blind writes of one row, and returns how many. */
  private int blind(List<Invocation> invocations) {
    WritePlan first = write.plan(invocations.get(0));
    BlindWrites writes =
        new BlindWrites(session.database(), first.table(), invocations.get(0).call());
    List<Change> changes = new ArrayList<>();
    Deque<Result.Count> results = new ArrayDeque<>();
    try {
      for (Invocation invocation : invocations) {
        WritePlan plan = write.plan(invocation);
        List<BlindWrite> rows =
            plan.table() == first.table() ? write.blindWrites(plan, invocation) : null;
        if (rows == null || rows.size() != 1) {
          break;
        }
        results.add(write.writtenBlind(plan, invocation, rows).asCount());
        changes.add(writes.encode(rows.get(0)));
      }
    } catch (DbException e) {
      // Those before it are written first, and it fails again when its own turn comes.
      if (changes.isEmpty()) {
        throw e;
      }
    }
    writes.writeAll(
        changes,
        written -> IntStream.range(0, written).forEach(i -> counts.accept(results.remove())));
    return changes.size();
  }

  private int inAutoCommit(List<Invocation> invocations) {
    WritePlan plan = write.plan(invocations.get(0));
    if (invocations.size() > 1 && plan.table().storage().isAccord()) {
      List<TableRead> reads = firstReads(invocations);
      boolean guessable =
          !Constraints.anyOn(session, plan.table())
              && reads.stream().allMatch(read -> read.guess() != null);
      List<SqlWrite.Written> results = guessable ? together(invocations, List.of()) : List.of();
      results = results.isEmpty() && !reads.isEmpty() ? together(invocations, reads) : results;
      if (!results.isEmpty()) {
        results.forEach(written -> counts.accept(written.asCount()));
        return results.size();
      }
    }
    return oneByOne(invocations);
  }

  private List<SqlWrite.Written> together(List<Invocation> invocations, List<TableRead> reads) {
    return session.alone().writeTogether(invocations, reads, write::checked);
  }

  private int inTransaction(List<Invocation> invocations) {
    Transaction transaction = session.work().transaction();
    List<TableRead> reads = firstReads(invocations);
    if (reads.size() > 1) {
      transaction.prefetch(reads);
    }
    try {
      return oneByOne(invocations);
    } finally {
      transaction.dropPrefetched();
    }
  }

  private int oneByOne(List<Invocation> invocations) {
    invocations.forEach(
        invocation -> counts.accept(write.write(write.plan(invocation), invocation).asCount()));
    return invocations.size();
  }

  private List<TableRead> firstReads(List<Invocation> invocations) {
    List<TableRead> reads = new ArrayList<>(invocations.size());
    try {
      for (Invocation invocation : invocations) {
        TableRead read = write.plan(invocation).firstRead(session.outsideTransaction(invocation));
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

  private static List<Invocation> next(List<Invocation> invocations, int from, int most) {
    return invocations.subList(from, Math.min(invocations.size(), from + most));
  }
}
