package dev.accordjdbc.internal.engine.read;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import com.datastax.oss.driver.internal.core.metadata.token.Murmur3Token;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.schema.Column;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads a whole table. One that fits a page costs one request. Of a larger one, the rest of the
 * ring is read in several ranges at once, a page from each in turn, so the order is the same every
 * time.
 */
final class TableScan implements StoredRows {
  private static final int RANGES = 4;

  /** Sends a query on the table. */
  interface Sender {
    CompletableFuture<AsyncResultSet> send(String cql, List<ByteBuffer> values);
  }

  private final Selection selection;
  private final TokenMap tokens;
  private final Sender sender;
  private final Call call;
  private final CompletableFuture<AsyncResultSet> firstPage;
  private final Deque<PagedRows> ranges = new ArrayDeque<>();
  private @Nullable Deque<@Nullable ByteBuffer[]> firstRows;

  TableScan(Selection selection, TokenMap tokens, Sender sender, Call call) {
    this.selection = selection;
    this.tokens = tokens;
    this.sender = sender;
    this.call = call;
    firstPage = sender.send(selection.select().toString(), List.of());
  }

  static boolean canSplit(TokenMap tokens) {
    return tokens.getPartitionerName().endsWith("Murmur3Partitioner");
  }

  @Override
  public @Nullable ByteBuffer @Nullable [] next() {
    if (firstRows == null) {
      firstRows = begin();
    }
    if (!firstRows.isEmpty()) {
      return firstRows.remove();
    }
    while (!ranges.isEmpty()) {
      PagedRows range = ranges.element();
      @Nullable ByteBuffer[] row = range.next();
      if (row == null) {
        ranges.remove();
        continue;
      }
      if (range.atEndOfPage()) {
        ranges.add(ranges.remove());
      }
      return row;
    }
    return null;
  }

  private Deque<@Nullable ByteBuffer[]> begin() {
    AsyncResultSet page = Requests.noteWarnings(call.await(firstPage), call);
    Deque<@Nullable ByteBuffer[]> rows = new ArrayDeque<>();
    for (Row row : page.currentPage()) {
      rows.add(selection.stored(row));
    }
    if (page.hasMorePages()) {
      // The page may end inside a partition, so the ranges take that token over whole.
      long from = rows.isEmpty() ? Long.MIN_VALUE + 1 : tokenOf(rows.getLast());
      while (!rows.isEmpty() && tokenOf(rows.getLast()) == from) {
        rows.removeLast();
      }
      split(from - 1);
    }
    return rows;
  }

  private void split(long after) {
    String token =
        selection.table().partitionKey().stream()
            .map(Column::toCql)
            .collect(joining(",", "token(", ")"));
    String cql = selection.select() + " WHERE " + token + ">? AND " + token + "<=?";
    long step = Long.divideUnsigned(Long.MAX_VALUE - after, RANGES);
    int count = step == 0 ? 1 : RANGES;
    for (int i = 0; i < count; i++) {
      long end = i == count - 1 ? Long.MAX_VALUE : after + step * (i + 1);
      List<ByteBuffer> bounds = List.of(bytes(after + step * i), bytes(end));
      ranges.add(new PagedRows(selection, sender.send(cql, bounds), call, true));
    }
  }

  private long tokenOf(@Nullable ByteBuffer[] row) {
    ByteBuffer[] key =
        selection.table().partitionKey().stream()
            .map(column -> row[column.index()])
            .toArray(ByteBuffer[]::new);
    return ((Murmur3Token) tokens.newToken(key)).getValue();
  }

  private static ByteBuffer bytes(long token) {
    return ByteBuffer.allocate(Long.BYTES).putLong(0, token);
  }
}
