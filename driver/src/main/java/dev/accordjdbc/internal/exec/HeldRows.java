package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.type.Values;
import dev.accordjdbc.internal.engine.View;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a query to its end before the application has asked for its rows. */
public final class HeldRows {
  private static final int ROW_OVERHEAD = 24;
  private static final int VALUE_OVERHEAD = 8;

  private HeldRows() {}

  /**
   * At most so many rows, within so many bytes.
   *
   * @param tooLarge the message if they do not fit
   */
  public static List<@Nullable Object[]> drain(
      RowCursor cursor, long most, long budget, String tooLarge) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    long room = budget;
    while (rows.size() < most) {
      @Nullable Object[] row = cursor.next();
      if (row == null) {
        break;
      }
      room -= ROW_OVERHEAD;
      for (Object value : row) {
        room -= VALUE_OVERHEAD + Values.size(value);
      }
      if (room < 0) {
        throw Failure.LIMIT.because(tooLarge);
      }
      rows.add(row);
    }
    return rows;
  }

  /** The most rows that the caller will read. */
  static long wanted(Invocation invocation) {
    return invocation.maxRows() == 0 ? Long.MAX_VALUE : invocation.maxRows();
  }

  /**
   * The rows of a query in a transaction. A row is locked when it is read, so a query FOR UPDATE is
   * read whole along with its first row: an application that wants only the locks never asks for
   * the rest.
   */
  static RowCursor inTransaction(
      Session session, Invocation invocation, View view, RowCursor source) {
    return new RowCursor() {
      private long left = wanted(invocation);
      private @Nullable RowCursor held;

      @Override
      public @Nullable Object @Nullable [] next() {
        view.checkNotUndone();
        if (held != null) {
          return held.next();
        }
        @Nullable Object[] row = source.next();
        left--;
        if (row != null && view.isLocking()) {
          held =
              RowCursor.of(
                  drain(
                      source,
                      left,
                      session.settings().get(Option.QUERY_MEMORY),
                      "A query FOR UPDATE is held in memory, and this one is larger than"
                          + " queryMemory. Lock fewer rows, or raise the limit."));
        }
        return row;
      }

      @Override
      public void close() {
        source.close();
      }
    };
  }
}
