package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds cursors from cursors. */
public final class Cursors {
  public static final RowCursor EMPTY = () -> null;

  private Cursors() {}

  /** A cursor with the first one's rows, which runs the action when it is closed. */
  public static RowCursor closing(RowCursor rows, Runnable onClose) {
    return new RowCursor() {
      @Override
      public @Nullable Object @Nullable [] next() {
        return rows.next();
      }

      @Override
      public void close() {
        onClose.run();
      }
    };
  }

  public static RowCursor filter(RowCursor input, Run run, Predicate<@Nullable Object[]> test) {
    return closing(
        () -> {
          var row = input.next();
          while (row != null && !test.test(row)) {
            run.context().checkAlive();
            row = input.next();
          }
          return row;
        },
        input::close);
  }

  public static RowCursor map(RowCursor input, UnaryOperator<@Nullable Object[]> change) {
    return closing(
        () -> {
          var row = input.next();
          return row == null ? null : change.apply(row);
        },
        input::close);
  }

  /** The rows of each part's cursor, which is opened only when the one before has ended. */
  public static <T> RowCursor concat(List<T> parts, Function<T, RowCursor> opener) {
    Iterator<T> remaining = parts.iterator();
    return chain(() -> remaining.hasNext() ? opener.apply(remaining.next()) : null);
  }

  /** The rows of a cursor that is opened for each row of the input. */
  static RowCursor flatMap(RowCursor input, Function<@Nullable Object[], RowCursor> opener) {
    RowCursor rows =
        chain(
            () -> {
              var row = input.next();
              return row == null ? null : opener.apply(row);
            });
    return closing(
        rows,
        () -> {
          try (input) {
            rows.close();
          }
        });
  }

  /** The input's rows, or the given one if it has none. */
  static RowCursor orElse(RowCursor input, @Nullable Object[] fallback) {
    boolean[] started = {false};
    return closing(
        () -> {
          var row = input.next();
          boolean empty = row == null && !started[0];
          started[0] = true;
          return empty ? fallback : row;
        },
        input::close);
  }

  /** Gives cursors one after another, and then null. */
  private interface Parts {
    @Nullable RowCursor next();
  }

  private static RowCursor chain(Parts parts) {
    return new RowCursor() {
      private RowCursor current = EMPTY;

      @Override
      public @Nullable Object @Nullable [] next() {
        var row = current.next();
        while (row == null) {
          close();
          RowCursor part = parts.next();
          if (part == null) {
            return null;
          }
          current = part;
          row = current.next();
        }
        return row;
      }

      @Override
      public void close() {
        current.close();
        current = EMPTY;
      }
    };
  }

  /** Copies of rows that stay with their owner. */
  static RowCursor copies(List<@Nullable Object[]> rows) {
    return map(RowCursor.of(rows), row -> row.clone());
  }
}
