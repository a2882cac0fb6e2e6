package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Numbers across their kinds.
 *
 * <p>A float or double counts as the decimal that it prints as, so that 0.1 is one number in every
 * kind. A whole one in the range of a bigint counts as exactly that integer.
 */
public final class Numbers {
  /** The most digits on either side of the point. It keeps 1e999999999 from being spelled out. */
  public static final int MAX_DIGITS = 20_000;

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final MathContext SURE_FLOAT_DIGITS = new MathContext(6);
  private static final MathContext SURE_DOUBLE_DIGITS = new MathContext(15);

  private Numbers() {}

  /** Whether it is a tinyint, smallint, int or bigint. */
  public static boolean fitsLong(Object value) {
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte;
  }

  public static boolean isApproximate(Object value) {
    return value instanceof Double || value instanceof Float;
  }

  public static boolean isFinite(Number value) {
    return !isApproximate(value) || Double.isFinite(value.doubleValue());
  }

  public static BigDecimal toDecimal(Number value) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    if (value instanceof BigInteger integer) {
      return new BigDecimal(integer);
    }
    if (fitsLong(value) || isWhole(value.doubleValue())) {
      return BigDecimal.valueOf(value.longValue());
    }
    if (!isFinite(value)) {
      throw Failure.OUT_OF_RANGE.because(value + " has no exact numeric value.");
    }
    // Before Java 19, toString gives more digits than needed for a few values, such as 2e23.
    BigDecimal printed = new BigDecimal(value.toString());
    boolean single = value instanceof Float;
    BigDecimal shorter = printed.round(single ? SURE_FLOAT_DIGITS : SURE_DOUBLE_DIGITS);
    boolean same =
        single
            ? shorter.floatValue() == value.floatValue()
            : shorter.doubleValue() == value.doubleValue();
    return (same ? shorter : printed).stripTrailingZeros();
  }

  /** The nearest double; infinite if the number is too large for one. */
  public static double toDouble(Number value) {
    return value instanceof Float single && Float.isFinite(single) && !isWhole(single)
        ? toDecimal(single).doubleValue()
        : value.doubleValue();
  }

  /** The number, if arithmetic on it is affordable. */
  public static BigDecimal bounded(BigDecimal value) {
    if (!isBounded(value)) {
      throw tooManyDigits();
    }
    return value;
  }

  static boolean isBounded(BigDecimal value) {
    return value.scale() <= MAX_DIGITS && (long) value.precision() - value.scale() <= MAX_DIGITS;
  }

  /** Without an exponent, unless that would take too many digits. */
  static String format(BigDecimal value) {
    return isBounded(value) ? value.toPlainString() : value.toString();
  }

  /** A decimal, or a double for the values that only a double has. */
  public static Number parse(String text) {
    String number = text.strip();
    if (number.length() > 2 * MAX_DIGITS + 16) {
      throw tooManyDigits();
    }
    if (NUMBER.matcher(number).matches()) {
      try {
        return new BigDecimal(number);
      } catch (NumberFormatException e) {
        throw Failure.OUT_OF_RANGE.because(
            "The exponent of " + ValueText.quoted(number) + " is out of range.", e);
      }
    }
    return switch (number.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> throw Failure.INVALID_CAST.because(ValueText.quoted(text) + " is not a number.");
    };
  }

  /** The number in another kind, rounded half away from zero, or null if it is out of range. */
  public static @Nullable Number convert(Number value, Kind kind) {
    if (kind == Kind.DOUBLE || kind == Kind.FLOAT) {
      Number near = kind == Kind.DOUBLE ? (Number) toDouble(value) : (Number) value.floatValue();
      boolean overflow = !isFinite(near) && isFinite(value);
      boolean underflow = near.doubleValue() == 0 && compare(value, 0) != 0;
      return overflow || underflow ? null : near;
    }
    if (fitsLong(value)) {
      return narrow(value.longValue(), kind);
    }
    if (!isFinite(value)) {
      return null;
    }
    BigDecimal decimal = toDecimal(value);
    if (kind == Kind.DECIMAL) {
      return decimal;
    }
    BigInteger whole = bounded(decimal).setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (kind == Kind.VARINT) {
      return whole;
    }
    return whole.bitLength() < Long.SIZE ? narrow(whole.longValue(), kind) : null;
  }

  /** The integer in an exact kind, or null if it is out of range. */
  public static @Nullable Number narrow(long value, Kind kind) {
    return switch (kind) {
      case TINYINT -> value == (byte) value ? Byte.valueOf((byte) value) : null;
      case SMALLINT -> value == (short) value ? Short.valueOf((short) value) : null;
      case INT -> value == (int) value ? Integer.valueOf((int) value) : null;
      case VARINT -> BigInteger.valueOf(value);
      case DECIMAL -> BigDecimal.valueOf(value);
      default -> Long.valueOf(value);
    };
  }

  /** As in PostgreSQL, NaN equals itself and is above all else, and the two zeros are equal. */
  public static int compare(Number a, Number b) {
    if (fitsLong(a) && fitsLong(b)) {
      return Long.compare(a.longValue(), b.longValue());
    }
    if (isApproximate(a) && a.getClass() == b.getClass()) {
      return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
    }
    if (!isFinite(a) || !isFinite(b)) {
      return Double.compare(isFinite(a) ? 0 : a.doubleValue(), isFinite(b) ? 0 : b.doubleValue());
    }
    return toDecimal(a).compareTo(toDecimal(b));
  }

  static Object hashKey(Number value) {
    if (fitsLong(value)) {
      return value.longValue();
    }
    if (!isFinite(value)) {
      return value.doubleValue();
    }
    BigDecimal decimal = toDecimal(value).stripTrailingZeros();
    if (decimal.scale() <= 0 && (long) decimal.precision() - decimal.scale() <= 19) {
      BigInteger whole = decimal.toBigInteger();
      if (whole.bitLength() < Long.SIZE) {
        return whole.longValue();
      }
    }
    return decimal;
  }

  private static boolean isWhole(double value) {
    return value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63;
  }

  private static DbException tooManyDigits() {
    return Failure.OUT_OF_RANGE.because(
        "A number may have at most " + MAX_DIGITS + " digits on either side of its point.");
  }
}
