package dev.accordjdbc.internal.engine.read;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import com.datastax.oss.driver.internal.core.metadata.token.Murmur3Token;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Requests;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads a whole table of unknown size. One that fits a page costs one request. Of a larger one, the
 * rest of the ring is read in several ranges at once.
 */
final class TableScan implements StoredRows {
  private final Selection selection;
  private final TokenMap tokens;
  private final CompletableFuture<AsyncResultSet> firstPage;
  private final LongFunction<StoredRows> rowsAfter;
  private final Call call;
  private @Nullable Deque<@Nullable ByteBuffer[]> firstRows;
  private StoredRows rest = StoredRows.NONE;

  /** The function starts to read the rest of the ring after a token. */
  TableScan(
      Selection selection,
      TokenMap tokens,
      CompletableFuture<AsyncResultSet> firstPage,
      LongFunction<StoredRows> rowsAfter,
      Call call) {
    this.selection = selection;
    this.tokens = tokens;
    this.firstPage = firstPage;
    this.rowsAfter = rowsAfter;
    this.call = call;
  }

  @Override
  public @Nullable ByteBuffer @Nullable [] next() {
    if (firstRows == null) {
      firstRows = begin();
    }
    return firstRows.isEmpty() ? rest.next() : firstRows.remove();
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
      rest = rowsAfter.apply(from - 1);
    }
    return rows;
  }

  private long tokenOf(@Nullable ByteBuffer[] row) {
    ByteBuffer[] key =
        selection.table().partitionKey().stream()
            .map(column -> row[column.index()])
            .toArray(ByteBuffer[]::new);
    return ((Murmur3Token) tokens.newToken(key)).getValue();
  }
}
