package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Changes values from one type to another. Null stays null, and UNKNOWN takes any value as it is.
 */
public final class Conversions {
  private Conversions() {}

  /**
   * The value as a column of the type stores it. As SQL prescribes, digits after the point are
   * rounded away where the type has none, and overflow is an error.
   */
  public static @Nullable Object assign(@Nullable Object value, DataType type) {
    return value == null ? null : convert(value, type);
  }

  /** CAST: as {@link #assign}, and any integer but 0 is true. */
  public static @Nullable Object cast(@Nullable Object value, DataType type) {
    if (type.kind() == Kind.BOOLEAN && value instanceof Number number) {
      return Numbers.compare(number, 0) != 0;
    }
    return assign(value, type);
  }

  /**
   * The value of the type that equals this one, or null if there is none, as for 1.5 or 300 and
   * tinyint. A value that cannot be compared with the type, such as 'abc' with int, is an error.
   */
  public static @Nullable Object exactly(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    Kind kind = type.kind();
    if (kind.isNumber()) {
      if (value.getClass() == kind.valueClass()) {
        return value;
      }
      Number number = toNumber(value);
      Number near = Numbers.convert(number, kind);
      return near != null && Numbers.compare(number, near) == 0 ? near : null;
    }
    if (kind == Kind.BOOLEAN && value instanceof Number number) {
      return truthOf(number);
    }
    if (kind.isText() && value instanceof String text) {
      return holds(kind, text) ? text : null;
    }
    if (kind == Kind.TIMEUUID) {
      UUID uuid = (UUID) convert(value, DataType.UUID);
      return uuid.version() == 1 ? uuid : null;
    }
    Object converted = convert(value, type);
    if (kind == Kind.DATE) {
      // A timestamp equals a date only at midnight.
      return value instanceof Instant && Values.compare(value, converted) != 0 ? null : converted;
    }
    return type.arguments().isEmpty() || Composites.keptNumbers(value, type) ? converted : null;
  }

  /** As {@link #assign}, but a number that an exact type would round is an error. */
  public static @Nullable Object lossless(@Nullable Object value, DataType type) {
    Object converted = assign(value, type);
    if (value != null && converted != value && !Composites.keptNumbers(value, type)) {
      throw Failure.OUT_OF_RANGE.because(
          ValueText.describe(value) + " would lose its fraction as " + type + ". Round it first.");
    }
    return converted;
  }

  /** The type in which values of two types are compared, or in which they share a result column. */
  public static DataType common(DataType a, DataType b) {
    DataType common = CommonTypes.find(a, b);
    if (common == null) {
      throw Failure.TYPE_MISMATCH.because(
          "The types " + a + " and " + b + " do not match. Use CAST on one of them.");
    }
    return common;
  }

  /** Whether the types have a {@link #common} one. */
  public static boolean areComparable(DataType a, DataType b) {
    return CommonTypes.find(a, b) != null;
  }

  /** A number as it is, a boolean as 0 or 1, and text as the number that it spells. */
  public static Number toNumber(Object value) {
    if (value instanceof Number number) {
      return number;
    }
    if (value instanceof String text) {
      return Numbers.parse(text);
    }
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    throw Failure.INVALID_CAST.because(
        "A value of type " + Values.typeOf(value) + " is not a number.");
  }

  /** {@link #assign} for a value that is not null. */
  public static Object convert(Object value, DataType type) {
    Kind kind = type.kind();
    if (kind.isText()) {
      return toText(value, kind);
    }
    if (kind == Kind.UNKNOWN) {
      return value;
    }
    if (value instanceof String text) {
      return ValueText.parse(text, type);
    }
    if (kind.isNumber()) {
      return value.getClass() == kind.valueClass() ? value : toNumber(value, type);
    }
    Object converted =
        switch (kind) {
          case BOOLEAN -> value instanceof Number number ? truthOf(number) : value;
          case BLOB, CUSTOM -> value instanceof UUID uuid ? Bytes.of(uuid) : value;
          case UUID, TIMEUUID -> toUuid(value, kind);
          case DATE -> toDate(value);
          case TIME ->
              value instanceof Instant instant ? Temporals.inUtc(instant).toLocalTime() : value;
          case TIMESTAMP -> toTimestamp(value);
          case LIST, SET, MAP, VECTOR, TUPLE, UDT -> Composites.convert(value, type);
          default -> value;
        };
    if (converted == null || !kind.valueClass().isInstance(converted)) {
      throw impossible(value, type);
    }
    return converted;
  }

  static DbException impossible(Object value, DataType type) {
    return Failure.INVALID_CAST.because(
        "Cannot convert "
            + ValueText.describe(value)
            + " from "
            + Values.typeOf(value)
            + " to "
            + type
            + ".");
  }

  private static Number toNumber(Object value, DataType type) {
    if (!(value instanceof Number || value instanceof Boolean)) {
      throw impossible(value, type);
    }
    Number converted = Numbers.convert(toNumber(value), type.kind());
    if (converted == null) {
      throw Failure.OUT_OF_RANGE.because(
          ValueText.describe(value) + " is out of range for " + type + ".");
    }
    return converted;
  }

  private static @Nullable Boolean truthOf(Number number) {
    if (Numbers.compare(number, 0) == 0) {
      return false;
    }
    return Numbers.compare(number, 1) == 0 ? true : null;
  }

  private static String toText(Object value, Kind kind) {
    String text;
    if (value instanceof String same) {
      text = same;
    } else {
      text =
          value instanceof Instant instant
              ? Temporals.format(instant)
              : ValueText.format(value, DataType.UNKNOWN);
    }
    if (!holds(kind, text)) {
      throw Failure.INVALID_CHARACTER.because(
          kind == Kind.ASCII
              ? "An ascii value cannot hold characters outside US-ASCII. Use the type text."
              : "The text holds half of a surrogate pair, which UTF-8 cannot encode.");
    }
    return text;
  }

  /** Encoding would turn any other character into a question mark. */
  private static boolean holds(Kind kind, String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x80) {
        continue;
      }
      if (kind == Kind.ASCII || Character.isLowSurrogate(c)) {
        return false;
      }
      if (Character.isHighSurrogate(c)
          && (++i == text.length() || !Character.isLowSurrogate(text.charAt(i)))) {
        return false;
      }
    }
    return true;
  }

  private static Object toUuid(Object value, Kind kind) {
    Object converted = value instanceof ByteBuffer bytes ? Bytes.toUuid(bytes) : value;
    if (kind == Kind.TIMEUUID && converted instanceof UUID uuid && uuid.version() != 1) {
      throw Failure.INVALID_CAST.because(
          "A timeuuid must be of version 1, and "
              + uuid
              + " is of version "
              + uuid.version()
              + ".");
    }
    return converted;
  }

  private static Object toDate(Object value) {
    Object converted =
        value instanceof Instant instant ? Temporals.inUtc(instant).toLocalDate() : value;
    return converted instanceof LocalDate date ? Temporals.date(date) : value;
  }

  private static Object toTimestamp(Object value) {
    if (value instanceof Instant instant) {
      return Temporals.timestamp(instant);
    }
    if (value instanceof LocalDate date) {
      return Temporals.timestamp(Temporals.startOf(date));
    }
    // CQL writes a timestamp as milliseconds since 1970.
    return Numbers.fitsLong(value) ? Instant.ofEpochMilli(((Number) value).longValue()) : value;
  }
}
