package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.jdbc.SqlErrors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks that arrays, structs and LOBs share. */
final class Guard {
  private Guard() {}

  static <T> T get(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (DbException e) {
      throw SqlErrors.translate(e);
    }
  }

  /** For streams, which may throw nothing else. */
  static void write(Runnable work) throws IOException {
    try {
      work.run();
    } catch (DbException e) {
      throw new IOException(e.getMessage(), SqlErrors.translate(e));
    }
  }

  /** The index from 0 of a position from 1, which may be just past the end. */
  static int offset(long position, int length) {
    if (position < 1 || position > length + 1L) {
      throw Failure.INVALID_ARGUMENT.because(
          "The position must be from 1 to " + (length + 1L) + ", not " + position + ".");
    }
    return (int) (position - 1);
  }

  /** Where up to this many items from the start end. */
  static int end(int start, long count, int length) {
    if (count < 0) {
      throw Failure.INVALID_ARGUMENT.because("A length cannot be negative.");
    }
    return start + (int) Math.min(count, length - start);
  }

  /** Where exactly this many items from the start end. */
  static int exactEnd(int start, long count, int length) {
    int end = end(start, count, length);
    if (end - start < count) {
      throw Failure.INVALID_ARGUMENT.because("The length " + count + " reaches past the end.");
    }
    return end;
  }

  static void noTypeMap(@Nullable Map<String, Class<?>> map) {
    if (map != null && !map.isEmpty()) {
      throw Failure.NOT_SUPPORTED.because(
          "Type maps are not supported. Read the value as a Struct.");
    }
  }

  static <T> T notFreed(@Nullable T content) {
    if (content == null) {
      throw Failure.OBJECT_CLOSED.because("The LOB has been freed.");
    }
    return content;
  }
}
