package dev.accordjdbc.internal.dialect.type;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes values fit their columns. */
public final class ColumnValues {
  private static final int NANO_DIGITS = 9;

  private ColumnValues() {}

  /**
   * The value that a read would return after this one was stored in the column: of its type, length
   * and scale. An empty collection that is not frozen becomes null, as it does on the server.
   */
  public static @Nullable Object fit(@Nullable Object value, Column column) {
    if (value == null) {
      return null;
    }
    try {
      ColumnRules rules = column.rules();
      Object stored =
          sized(Conversions.convert(value, column.type()), rules.precision(), rules.scale(), false);
      checkStorable(stored, column.type());
      if (rules.canonical()) {
        return canonical(stored, column.type());
      }
      return column.type().isMultiCell() && hasNoCells(stored) ? null : stored;
    } catch (DbException e) {
      throw failureIn(column, e);
    }
  }

  /** The same failure, naming the column that the value was meant for. */
  public static DbException failureIn(Column column, DbException e) {
    return e.failure().because("Column " + column.name() + ": " + e.getMessage(), e.getCause());
  }

  /** The one spelling of all values that equal this one: no trailing zeros, and no minus zero. */
  public static Object canonical(Object value, DataType type) {
    Object plain = canonical(value);
    // Converting gives sets and maps their class and order again.
    return type.arguments().isEmpty() ? plain : requireNonNull(Conversions.convert(plain, type));
  }

  private static Object canonical(Object value) {
    if (value instanceof BigDecimal decimal) {
      BigDecimal stripped = Numbers.bounded(decimal).stripTrailingZeros();
      return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    } else if (value instanceof Double number) {
      // Adding zero turns -0.0 into 0.0.
      return number.isNaN() ? Double.NaN : number + 0.0;
    } else if (value instanceof Float number) {
      return number.isNaN() ? Float.NaN : number + 0.0f;
    } else if (value instanceof Collection<?> parts) {
      return parts.stream().map(ColumnValues::canonical).toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      map.forEach((key, part) -> entries.put(canonical(key), canonical(part)));
      return entries;
    } else if (value instanceof Fields fields) {
      List<@Nullable Object> parts = new ArrayList<>();
      fields.values().forEach(part -> parts.add(part == null ? null : canonical(part)));
      return new Fields(parts);
    }
    return value;
  }

  static Object sized(
      Object value, @Nullable Integer precision, @Nullable Integer scale, boolean cut) {
    if (precision != null) {
      if (value instanceof String text) {
        return sizedText(text, precision, cut);
      }
      if (value instanceof BigDecimal decimal) {
        return sizedDecimal(decimal, precision, scale == null ? 0 : scale);
      }
      if (value instanceof ByteBuffer bytes && bytes.remaining() > precision) {
        if (!cut) {
          throw tooLong(bytes.remaining(), "bytes", precision);
        }
        return bytes.slice(bytes.position(), precision);
      }
    }
    if (scale != null && scale < NANO_DIGITS && value instanceof Temporal time) {
      int unit = (int) Math.pow(10, NANO_DIGITS - scale);
      return time.minus(time.get(ChronoField.NANO_OF_SECOND) % unit, ChronoUnit.NANOS);
    }
    return value;
  }

  private static String sizedText(String text, int most, boolean cut) {
    int length = text.length() <= most ? 0 : text.codePointCount(0, text.length());
    if (length <= most) {
      return text;
    }
    int end = text.offsetByCodePoints(0, most);
    // SQL drops spaces that do not fit.
    if (!cut && !text.substring(end).chars().allMatch(c -> c == ' ')) {
      throw tooLong(length, "characters", most);
    }
    return text.substring(0, end);
  }

  private static BigDecimal sizedDecimal(BigDecimal value, int precision, int scale) {
    BigDecimal rounded = Numbers.bounded(value).setScale(scale, RoundingMode.HALF_UP);
    if (rounded.precision() > precision) {
      throw Failure.OUT_OF_RANGE.because(
          ValueText.describe(value)
              + " is out of range for decimal("
              + precision
              + ", "
              + scale
              + ").");
    }
    return rounded;
  }

  /** Fails the statement, where the codec would only fail the commit. */
  private static void checkStorable(@Nullable Object value, DataType type) {
    if (value instanceof Interval interval) {
      interval.storable();
    } else if (type.arguments().isEmpty()) {
      return;
    } else if (value instanceof Map<?, ?> map) {
      map.values().forEach(part -> checkStorable(part, type.arguments().get(1)));
    } else if (value instanceof Collection<?> parts) {
      parts.forEach(part -> checkStorable(part, type.arguments().get(0)));
    } else if (value instanceof Fields fields) {
      for (int i = 0; i < type.arguments().size(); i++) {
        checkStorable(fields.get(i), type.arguments().get(i));
      }
    }
  }

  private static boolean hasNoCells(Object value) {
    if (value instanceof Fields fields) {
      return fields.values().stream().allMatch(Objects::isNull);
    }
    return value instanceof Map<?, ?> map ? map.isEmpty() : ((Collection<?>) value).isEmpty();
  }

  private static DbException tooLong(int length, String units, int most) {
    return Failure.STRING_TOO_LONG.because(
        "The value has " + length + " " + units + ", and at most " + most + " fit.");
  }
}
