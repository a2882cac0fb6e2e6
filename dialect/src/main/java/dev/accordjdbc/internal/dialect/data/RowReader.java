package dev.accordjdbc.internal.dialect.data;

import org.jspecify.annotations.Nullable;

/** The transaction's view: the server's rows with its own pending writes applied. */
public interface RowReader {
  RowCursor read(TableRead read);

  /** The read's first row, if it has one. */
  default @Nullable Object @Nullable [] first(TableRead read) {
    try (RowCursor rows = read(read)) {
      return rows.next();
    }
  }
}
