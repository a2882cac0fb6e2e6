package dev.accordjdbc.internal.engine.read;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ring from one token to its end in equal ranges, a few at once and a page from each in
 * turn, so the order is the same every time.
 */
final class TokenRanges implements StoredRows {

  private final long after;
  private final long step;
  private final long count;
  private final Function<List<ByteBuffer>, PagedRows> opener;
  private final Deque<PagedRows> open = new ArrayDeque<>();
  private long opened;

  /** The function starts to read the range between two bound tokens. */
  TokenRanges(long after, long ranges, int atOnce, Function<List<ByteBuffer>, PagedRows> opener) {
    this.after = after;
    this.opener = opener;
    step = Long.divideUnsigned(Long.MAX_VALUE - after, ranges);
    count = step == 0 ? 1 : ranges;
    for (int i = 0; i < atOnce; i++) {
      openNext();
    }
  }

  /** The condition that {@link #bounds} fills. */
  static String condition(Table table) {
    String token =
        table.partitionKey().stream().map(Column::toCql).collect(joining(",", "token(", ")"));
    return token + ">? AND " + token + "<=?";
  }

  static List<ByteBuffer> bounds(long after, long last) {
    return List.of(
        ByteBuffer.allocate(Long.BYTES).putLong(0, after),
        ByteBuffer.allocate(Long.BYTES).putLong(0, last));
  }

  @Override
  public @Nullable ByteBuffer @Nullable [] next() {
    while (!open.isEmpty()) {
      PagedRows range = open.element();
      @Nullable ByteBuffer[] row = range.next();
      if (row == null) {
        open.remove();
        openNext();
        continue;
      }
      if (range.awaitsAnotherPage()) {
        open.add(open.remove());
      }
      return row;
    }
    return null;
  }

  private void openNext() {
    if (opened < count) {
      long start = after + step * opened++;
      open.add(opener.apply(bounds(start, opened == count ? Long.MAX_VALUE : start + step)));
    }
  }
}
