package dev.accordjdbc.internal.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows held in memory, which can be read in any order and outlive their transaction. */
final class BufferedRows implements RowSource {

  private List<@Nullable Object[]> rows;
  private boolean closed;

  BufferedRows(List<@Nullable Object[]> rows) {
    this.rows = rows;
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
