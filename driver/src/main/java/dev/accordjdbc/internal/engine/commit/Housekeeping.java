package dev.accordjdbc.internal.engine.commit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Futures;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.read.Where;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Removes the driver's own rows: at once when their owner is done with them, and after an hour when
 * it has crashed. A missing lane or staging row fails its guard, so removing one is always safe.
 */
final class Housekeeping implements AutoCloseable {
  private static final Duration ABANDONED_AFTER = Duration.ofHours(1);
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(1);

  /** Small, since a caller may send a request for each row of a page at once. */
  private static final int PAGE_SIZE = 64;

  private final Requests requests;
  private final Queue<CompletableFuture<?>> pending = new ConcurrentLinkedQueue<>();
  private final Cache<UUID, Boolean> recentlySwept =
      Caffeine.newBuilder().expireAfterWrite(ABANDONED_AFTER).executor(Runnable::run).build();

  private Housekeeping(Cluster cluster) {
    requests = Requests.of(cluster);
  }

  static Housekeeping of(Cluster cluster) {
    return cluster.shared(Housekeeping.class, Housekeeping::new);
  }

  /** Deletes a partition of a table whose partition key is one column, without waiting. */
  void delete(Table table, ByteBuffer key) {
    track(deletion(table, key));
  }

  /** Deletes the partitions whose stamp is old, if that has not been done lately. */
  void sweep(Table table, Column stamp) {
    if (recentlySwept.asMap().putIfAbsent(table.definition().id(), true) == null) {
      String columns = table.primaryKey().get(0).toCql() + "," + stamp.toCql();
      String scan = "SELECT " + columns + " FROM " + table.name().toCql();
      track(send(scan).thenCompose(page -> sweep(table, page)));
    }
  }

  private CompletableFuture<?> sweep(Table table, AsyncResultSet page) {
    CompletableFuture<?> done = CompletableFuture.completedFuture(true);
    for (Row row : page.currentPage()) {
      ByteBuffer stamp = row.getBytesUnsafe(1);
      if (stamp == null || Stamps.isOlder(stamp, ABANDONED_AFTER)) {
        ByteBuffer key = requireNonNull(row.getBytesUnsafe(0));
        done = done.thenCompose(previous -> deletion(table, key));
      }
    }
    return page.hasMorePages()
        ? done.thenCompose(previous -> page.fetchNextPage()).thenCompose(next -> sweep(table, next))
        : done;
  }

  private CompletableFuture<?> deletion(Table table, ByteBuffer key) {
    StringBuilder cql = new StringBuilder("DELETE FROM ").append(table.name().toCql());
    return send(Where.key(cql, table, 1).toString(), key);
  }

  /** Sends a statement on one of the driver's tables that may safely run twice. */
  CompletableFuture<AsyncResultSet> send(String cql, Object... values) {
    return requests.send(
        SimpleStatement.newInstance(cql, values)
            .setConsistencyLevel(ConsistencyLevel.QUORUM)
            .setPageSize(PAGE_SIZE)
            .setNode(requests.coordinator(true))
            .setIdempotent(true));
  }

  private void track(CompletableFuture<?> work) {
    pending.add(work);
    Futures.whenDone(work, () -> pending.removeIf(CompletableFuture::isDone));
    Futures.inBackground("remove the driver's old rows", work);
  }

  @Override
  public void close() {
    try {
      new Call(CLOSE_WAIT)
          .await(CompletableFuture.allOf(pending.toArray(CompletableFuture<?>[]::new)));
    } catch (DbException e) {
      // What is left is swept by a later client.
      pending.clear();
    }
  }
}
