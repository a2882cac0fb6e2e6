package dev.accordjdbc.internal.engine.read;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.cluster.Futures;
import dev.accordjdbc.internal.cluster.MergeQueue;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads single rows of one selection. Reads that wait at the same moment share a request. */
final class PointReads implements MergeQueue.Carrier<PointReads.Read> {
  private static final int REQUESTS_IN_FLIGHT = 64;
  private static final int KEYS_PER_REQUEST = 64;
  private static final int UNPAGED = Integer.MAX_VALUE;
  private static final MergeQueue.Limits THROUGH_ACCORD =
      new MergeQueue.Limits(REQUESTS_IN_FLIGHT, KEYS_PER_REQUEST, 8);

  /** A plain request costs little, and one thread of the server's reads all of its keys. */
  private static final MergeQueue.Limits PLAIN =
      new MergeQueue.Limits(REQUESTS_IN_FLIGHT, KEYS_PER_REQUEST, 1 / 3.0);

  /** A row that is wanted, and where to put it. */
  record Read(List<ByteBuffer> key, CompletableFuture<@Nullable ByteBuffer @Nullable []> row) {}

  private final TableQueries queries;
  private final Selection selection;
  private final Column firstKey;
  private final String byKey;
  private final String byKeys;
  private final @Nullable MergeQueue<Read> queue;

  PointReads(TableQueries queries, Selection selection) {
    this.queries = queries;
    this.selection = selection;
    Table table = selection.table();
    boolean throughAccord = queries.throughAccord();
    firstKey = table.primaryKey().get(0);
    byKey = Where.key(selection.select(), table, table.primaryKey().size()).toString();
    String in = selection.select() + " WHERE " + firstKey.toCql() + " IN ?";
    // A plain IN that goes through Accord drops every row after the first key that is absent.
    byKeys = throughAccord ? "BEGIN TRANSACTION " + in + "; COMMIT TRANSACTION" : in;

    // IN on several key columns would read their cross product, and Paxos reads one partition.
    boolean merges =
        table.primaryKey().size() == 1
            && !queries.level().isSerial()
            && !table.storage().migrating()
            && table.definition().sort() != Table.Sort.VIRTUAL
            && ServerOrder.hasOneEncoding(firstKey.type());
    MergeQueue.Limits limits = throughAccord ? THROUGH_ACCORD : PLAIN;
    queue = merges ? new MergeQueue<>(queries.requests(), limits, this) : null;
  }

  void submit(List<Read> reads) {
    if (queue != null) {
      queue.submit(reads);
    } else {
      reads.forEach(read -> Futures.inBackground("read a row", sendAlone(read)));
    }
  }

  @Override
  public MergeQueue.Load take(Deque<Read> waiting) {
    List<Read> group = new ArrayList<>(Math.min(waiting.size(), KEYS_PER_REQUEST));
    while (!waiting.isEmpty() && group.size() < KEYS_PER_REQUEST) {
      group.add(waiting.remove());
    }
    return new MergeQueue.Load(
        group.size(), () -> group.size() == 1 ? sendAlone(group.get(0)) : sendTogether(group));
  }

  private CompletableFuture<?> sendAlone(Read read) {
    return queries
        .send(byKey, read.key(), UNPAGED)
        .thenApply(
            page -> {
              Row row = page.one();
              return read.row().complete(row == null ? null : selection.stored(row));
            })
        .exceptionally(error -> read.row().completeExceptionally(error));
  }

  private CompletableFuture<?> sendTogether(List<Read> group) {
    Set<ByteBuffer> keys = new LinkedHashSet<>();
    group.forEach(read -> keys.add(read.key().get(0)));
    return queries
        .send(byKeys, List.of(listOf(keys)), UNPAGED, group.get(0).key().get(0))
        .thenAccept(page -> deliver(page, group))
        .exceptionally(
            error -> {
              // Each gets its own answer, since the fault may lie with one key or with their
              // number.
              group.forEach(read -> Futures.inBackground("read a row", sendAlone(read)));
              return null;
            });
  }

  private void deliver(AsyncResultSet page, List<Read> group) {
    if (page.hasMorePages()) {
      throw new IllegalStateException("A merged read took more than one page");
    }
    Map<ByteBuffer, @Nullable ByteBuffer[]> found = new HashMap<>();
    for (Row row : page.currentPage()) {
      @Nullable ByteBuffer[] stored = selection.stored(row);
      found.put(stored[firstKey.index()], stored);
    }
    group.forEach(read -> read.row().complete(found.get(read.key().get(0))));
  }

  /** The protocol's form of a list whose elements are already encoded. */
  private static ByteBuffer listOf(Set<ByteBuffer> elements) {
    int size = Integer.BYTES;
    for (ByteBuffer element : elements) {
      size += Integer.BYTES + element.remaining();
    }
    ByteBuffer list = ByteBuffer.allocate(size).putInt(elements.size());
    elements.forEach(element -> list.putInt(element.remaining()).put(element.duplicate()));
    return list.flip();
  }
}
