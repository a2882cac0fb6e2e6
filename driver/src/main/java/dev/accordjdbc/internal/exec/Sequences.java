package dev.accordjdbc.internal.exec;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.ddl.SequenceOptions;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the values of sequences. A process takes a block of values in a commit of its own, so
 * no value repeats, and values that it does not use are lost.
 */
public final class Sequences {
  /** The columns of a sequence's table. */
  public static final String COLUMNS = "(aj_run text PRIMARY KEY, aj_last bigint)";

  private static final int ATTEMPTS = 3;

  private final Map<TableName, Supply> supplies = new ConcurrentHashMap<>();

  private Sequences() {}

  public static Sequences of(Cluster cluster) {
    return cluster.shared(Sequences.class, c -> new Sequences());
  }

  public long next(Session session, TableName name, Call call) {
    ClusterCatalog catalog = ClusterCatalog.of(session.cluster());
    Table table = catalog.find(name);
    SequenceOptions options = table == null ? null : catalog.record(name).sequence();
    if (table == null || options == null) {
      throw Failure.UNKNOWN_TABLE.because("There is no sequence " + name + ".");
    }
    Supply supply = supplies.computeIfAbsent(name, n -> new Supply());
    lock(supply.lock, call);
    try {
      if (!table.definition().id().equals(supply.tableId) || !options.equals(supply.options)) {
        supply.reset(table.definition().id(), options);
      }
      if (supply.left == 0) {
        SequenceOptions.Block block = take(session, table, options, supply.nextSize, call);
        supply.next = block.first();
        supply.left = block.size();
        // Growing from one value keeps the gaps small that a short-lived process leaves.
        supply.nextSize = (int) Math.min(options.cache(), 2L * supply.nextSize);
      }
      long value = supply.next;
      supply.left--;
      supply.next += options.increment();
      return value;
    } finally {
      supply.lock.unlock();
    }
  }

  private static SequenceOptions.Block take(
      Session session, Table table, SequenceOptions options, int size, Call call) {
    for (int attempt = 1; ; attempt++) {
      try {
        return session.separately(call, context -> advance(context, table, options, size));
      } catch (DbException e) {
        if (e.failure() != Failure.COMMIT_UNKNOWN) {
          throw e;
        }
        // At worst a block is lost. The caller's own transaction is not in doubt.
        if (attempt == ATTEMPTS) {
          throw Failure.UNAVAILABLE.because(
              "The sequence " + table + " did not answer. Try again.");
        }
      }
    }
  }

  private static SequenceOptions.Block advance(
      Context context, Table table, SequenceOptions options, int size) {
    int last = requireNonNull(table.column("aj_last")).index();
    BitSet columns = new BitSet();
    columns.set(last);
    // With the name in the key, two sequences can share a block: the server refuses equal keys.
    String run = table.name().name() + "/" + options.restarts();
    Access access = Access.Keyed.of(List.of(run));
    @Nullable Object[] stored =
        context
            .reader()
            .first(
                new TableRead(
                    table,
                    access,
                    columns,
                    null,
                    TableRead.NO_LIMIT,
                    TableRead.Purpose.CONSTRAINT,
                    null));
    SequenceOptions.Block block =
        options.blockAfter(stored == null ? null : (Long) stored[last], size);
    if (block == null) {
      throw Failure.OUT_OF_RANGE.because(
          "The sequence "
              + table
              + " has reached its limit. Use ALTER SEQUENCE to raise it or to restart.");
    }
    @Nullable Object[] row = table.rowWithKey(List.of(run));
    row[last] = block.last();
    if (stored == null) {
      context.writer().insert(table, row);
    } else {
      context.writer().update(table, row, columns);
    }
    return block;
  }

  private static void lock(Lock lock, Call call) {
    try {
      while (!lock.tryLock(50, TimeUnit.MILLISECONDS)) {
        call.checkAlive();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.CANCELLED.because("The thread was interrupted.", e);
    }
  }

  /** The values that this process holds of one sequence. */
  private static final class Supply {
    final Lock lock = new ReentrantLock();
    @Nullable UUID tableId;
    @Nullable SequenceOptions options;
    long next;
    int left;
    int nextSize;

    void reset(UUID tableId, SequenceOptions options) {
      this.tableId = tableId;
      this.options = options;
      left = 0;
      nextSize = 1;
    }
  }
}
