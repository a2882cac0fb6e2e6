package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows held in memory, which can be read in any order and outlive their transaction. */
final class BufferedRows implements RowSource {
  private static final int ROW_OVERHEAD = 24;
  private static final int VALUE_OVERHEAD = 8;

  private List<@Nullable Object[]> rows;
  private boolean closed;

  BufferedRows(List<@Nullable Object[]> rows) {
    this.rows = rows;
  }

  /** Reads and closes the cursor, refusing if its rows take more than this many bytes. */
  static BufferedRows read(RowCursor cursor, long budget) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    long bytes = 0;
    try (cursor) {
      for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
        bytes += size(row);
        if (bytes > budget) {
          throw Failure.LIMIT.because(
              "The result takes more than the "
                  + budget
                  + " bytes that queryMemory allows."
                  + " It is held in memory because it is scrollable, holdable, or followed by"
                  + " another statement. Read it forward-only, set a row limit, or raise queryMemory.");
        }
        rows.add(row);
      }
    }
    return new BufferedRows(rows);
  }

  private static long size(@Nullable Object[] row) {
    long bytes = ROW_OVERHEAD;
    for (Object value : row) {
      bytes += VALUE_OVERHEAD + (value == null ? 0 : Values.size(value));
    }
    return bytes;
  }

  int count() {
    return rows.size();
  }

  @Override
  public @Nullable Object @Nullable [] row(long number) {
    return number < 1 || number > rows.size() ? null : rows.get((int) number - 1);
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    rows = List.of();
  }
}
