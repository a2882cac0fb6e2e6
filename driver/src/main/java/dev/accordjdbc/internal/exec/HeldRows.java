package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.type.Values;
import dev.accordjdbc.internal.engine.View;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a query to its end before the application has asked for its rows. */
final class HeldRows {
  private HeldRows() {}

  /**
   * At most so many rows, within queryMemory.
   *
   * @param tooLarge the message if they do not fit
   */
  static List<@Nullable Object[]> drain(
      Session session, RowCursor cursor, long most, String tooLarge) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    long room = session.settings().get(Option.QUERY_MEMORY);
    while (rows.size() < most) {
      @Nullable Object[] row = cursor.next();
      if (row == null) {
        break;
      }
      room -= Arrays.stream(row).mapToLong(value -> Long.BYTES + Values.size(value)).sum();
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
                      session,
                      source,
                      left,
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
