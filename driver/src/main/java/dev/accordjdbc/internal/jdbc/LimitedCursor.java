package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Applies a statement's maxRows and maxFieldSize, which JDBC says drop the excess silently. */
final class LimitedCursor implements RowCursor {
  private final RowCursor cursor;
  private final int maxFieldSize;
  private long remaining;

  private LimitedCursor(RowCursor cursor, long maxRows, int maxFieldSize) {
    this.cursor = cursor;
    this.remaining = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    this.maxFieldSize = maxFieldSize;
  }

  /** Zero is no limit. */
  static RowCursor of(RowCursor cursor, long maxRows, int maxFieldSize) {
    return maxRows == 0 && maxFieldSize == 0
        ? cursor
        : new LimitedCursor(cursor, maxRows, maxFieldSize);
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    if (remaining == 0) {
      return null;
    }
    remaining--;
    @Nullable Object[] row = cursor.next();
    for (int i = 0; row != null && maxFieldSize != 0 && i < row.length; i++) {
      row[i] = shorten(row[i]);
    }
    return row;
  }

  private @Nullable Object shorten(@Nullable Object value) {
    if (value instanceof String text && text.length() > maxFieldSize) {
      boolean splitsPair = Character.isLowSurrogate(text.charAt(maxFieldSize));
      return text.substring(0, splitsPair ? maxFieldSize - 1 : maxFieldSize);
    }
    if (value instanceof ByteBuffer bytes && bytes.remaining() > maxFieldSize) {
      return bytes.slice(bytes.position(), maxFieldSize);
    }
    return value;
  }

  @Override
  public void close() {
    cursor.close();
  }
}
