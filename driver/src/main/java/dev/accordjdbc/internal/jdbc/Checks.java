package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.Failure;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks of the arguments of JDBC methods. */
final class Checks {
  private Checks() {}

  static <T> T notNull(@Nullable T value, String what) throws SQLException {
    if (value == null) {
      throw invalid(what + " must not be null.");
    }
    return value;
  }

  static void notNegative(long value, String what) throws SQLException {
    if (value < 0) {
      throw invalid(what + " must not be negative, but is " + value + ".");
    }
  }

  /** The value, which must be one of these JDBC constants. */
  static int oneOf(int value, String what, int... allowed) throws SQLException {
    for (int constant : allowed) {
      if (value == constant) {
        return value;
      }
    }
    throw invalid(what + " must be one of " + Arrays.toString(allowed) + ", but is " + value + ".");
  }

  /** Turns JDBC's index from 1 into one from 0. */
  static int index(int index, int count, String what) throws SQLException {
    if (index < 1 || index > count) {
      throw SqlErrors.of(
          Failure.INVALID_INDEX,
          "There is no "
              + what
              + " "
              + index
              + ": "
              + (count == 0 ? "there are none." : "they are numbered from 1 to " + count + "."));
    }
    return index - 1;
  }

  static int fetchDirection(int direction) throws SQLException {
    return oneOf(
        direction,
        "The fetch direction",
        ResultSet.FETCH_FORWARD,
        ResultSet.FETCH_REVERSE,
        ResultSet.FETCH_UNKNOWN);
  }

  static int holdability(int holdability) throws SQLException {
    return oneOf(
        holdability,
        "The holdability",
        ResultSet.HOLD_CURSORS_OVER_COMMIT,
        ResultSet.CLOSE_CURSORS_AT_COMMIT);
  }

  static void noTypeMap(@Nullable Map<String, Class<?>> map) throws SQLException {
    if (map != null && !map.isEmpty()) {
      throw Refusal.TYPE_MAP.error();
    }
  }

  /** For JDBC's int counts. Throwing instead would report a write that applied as failed. */
  static int saturated(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }

  static SQLException invalid(String message) {
    return SqlErrors.of(Failure.INVALID_ARGUMENT, message);
  }
}
