package dev.accordjdbc.internal.jdbc;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows behind a result set. */
sealed interface RowSource permits StreamedRows, BufferedRows {
  /**
   * The row with this number, counted from 1, or null if there are fewer. A stream gives only the
   * row that it gave last and the one after it.
   */
  @Nullable Object @Nullable [] row(long number) throws SQLException;

  boolean isClosed();

  void close();
}
