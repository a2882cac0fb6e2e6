package dev.accordjdbc.internal.dialect.data;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows, one at a time. Each array belongs to the caller. */
public interface RowCursor extends AutoCloseable {
  /** The next row, or null after the last. */
  @Nullable Object @Nullable [] next();

  @Override
  default void close() {}

  /** Whether its rows are all in memory already, as those that a write returns are. */
  default boolean isInMemory() {
    return false;
  }

  static RowCursor of(List<@Nullable Object[]> rows) {
    Iterator<@Nullable Object[]> iterator = rows.iterator();
    return new RowCursor() {
      @Override
      public @Nullable Object @Nullable [] next() {
        return iterator.hasNext() ? iterator.next() : null;
      }

      @Override
      public boolean isInMemory() {
        return true;
      }
    };
  }
}
