package dev.accordjdbc.internal.dialect.type;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.accordjdbc.internal.dialect.Failure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What SQL makes of values: their order, equality, type and size. */
public final class Values {
  private static final int OBJECT_BYTES = 24;

  private Values() {}

  /**
   * SQL's order. Numbers and booleans compare across kinds, as dates do with timestamps. Text goes
   * by code point and uuids by their bytes. Text beside another type is read as that type.
   */
  public static int compare(Object a, Object b) {
    if (a instanceof Number x && b instanceof Number y) {
      return Numbers.compare(x, y);
    }
    if (a instanceof String x && b instanceof String y) {
      return compareText(x, y);
    }
    if (a instanceof Instant x && b instanceof Instant y) {
      return x.compareTo(y);
    }
    if (a instanceof UUID x && b instanceof UUID y) {
      int high = Long.compareUnsigned(x.getMostSignificantBits(), y.getMostSignificantBits());
      return high != 0
          ? high
          : Long.compareUnsigned(x.getLeastSignificantBits(), y.getLeastSignificantBits());
    }
    if (a instanceof LocalDate x && b instanceof LocalDate y) {
      return x.compareTo(y);
    }
    if (a instanceof LocalTime x && b instanceof LocalTime y) {
      return x.compareTo(y);
    }
    if (a instanceof Boolean x && b instanceof Boolean y) {
      return x.compareTo(y);
    }
    if (a instanceof ByteBuffer x && b instanceof ByteBuffer y) {
      return Bytes.compare(x, y);
    }
    if (a instanceof Interval x && b instanceof Interval y) {
      return x.span().compareTo(y.span());
    }
    if (a instanceof InetAddress x && b instanceof InetAddress y) {
      return Arrays.compareUnsigned(x.getAddress(), y.getAddress());
    }
    if (isComposite(a) && isComposite(b)) {
      return compareParts(a, b);
    }
    return compareMixed(a, b);
  }

  /** {@link #compare} for values of one type, except that timeuuids go by time, as in CQL. */
  public static Comparator<Object> order(DataType type) {
    return type.kind() == Kind.TIMEUUID ? ServerOrder.of(type) : Values::compare;
  }

  /**
   * An object that equals another value's key if and only if the two compare as equal. Text must
   * first be cast where it meets another type, and so must a blob that meets a uuid.
   */
  public static Object hashKey(Object value) {
    if (value instanceof String || value instanceof Long) {
      return value;
    }
    if (value instanceof Number number) {
      return Numbers.hashKey(number);
    }
    if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    if (value instanceof LocalDate date) {
      return Temporals.startOf(date);
    }
    if (value instanceof Interval interval) {
      return interval.span();
    }
    if (!isComposite(value)) {
      return value;
    }
    List<@Nullable Object> keys = new ArrayList<>();
    for (Object part : parts(value)) {
      keys.add(part == null ? null : hashKey(part));
    }
    return keys;
  }

  /** The plainest type that holds the value. */
  public static DataType typeOf(@Nullable Object value) {
    if (value == null) {
      return DataType.UNKNOWN;
    }
    DataType scalar = ScalarTypes.BY_CLASS.get(value.getClass());
    if (scalar != null) {
      return scalar;
    }
    if (value instanceof ByteBuffer) {
      return DataType.BLOB;
    }
    if (value instanceof InetAddress) {
      return DataType.of(Kind.INET);
    }
    if (value instanceof Map<?, ?> map) {
      return DataType.of(Kind.MAP, elementType(map.keySet()), elementType(map.values()));
    }
    if (value instanceof Collection<?> elements) {
      return DataType.of(value instanceof Set ? Kind.SET : Kind.LIST, elementType(elements));
    }
    if (value instanceof Fields fields) {
      return DataType.of(
          Kind.TUPLE, fields.values().stream().map(Values::typeOf).toArray(DataType[]::new));
    }
    throw Failure.INVALID_CAST.because(
        "No Cassandra type holds a " + value.getClass().getName() + ".");
  }

  /** About how many bytes of memory the value takes. */
  public static long size(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    if (value instanceof String text) {
      return 2L * OBJECT_BYTES + 2L * text.length();
    }
    if (value instanceof BigDecimal decimal) {
      return 2L * OBJECT_BYTES + decimal.precision() / 2;
    }
    if (value instanceof BigInteger integer) {
      return 2L * OBJECT_BYTES + integer.bitLength() / Byte.SIZE;
    }
    if (value instanceof Number) {
      return OBJECT_BYTES;
    }
    if (value instanceof ByteBuffer bytes) {
      return 3L * OBJECT_BYTES + bytes.remaining();
    }
    long size = OBJECT_BYTES;
    if (value instanceof Map<?, ?> map) {
      size += size(map.keySet()) + size(map.values());
    } else if (value instanceof Fields fields) {
      size += size(fields.values());
    } else if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        size += (value instanceof Set ? 2L * OBJECT_BYTES : Long.BYTES) + size(element);
      }
    }
    return size;
  }

  /** By code point, which is the order of UTF-8 bytes. String.compareTo goes by UTF-16 unit. */
  static int compareText(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      char x = a.charAt(i);
      char y = b.charAt(i);
      if (x != y) {
        boolean beyond = Character.isSurrogate(x);
        return beyond == Character.isSurrogate(y) ? x - y : beyond ? 1 : -1;
      }
    }
    return a.length() - b.length();
  }

  private static int compareMixed(Object a, Object b) {
    DataType common = Conversions.common(typeOf(a), typeOf(b));
    // Read as the other's own kind, '1.5' would not compare with an int.
    if (common.kind().isNumber()) {
      return Numbers.compare(Conversions.toNumber(a), Conversions.toNumber(b));
    }
    return compare(
        requireNonNull(Conversions.cast(a, common)), requireNonNull(Conversions.cast(b, common)));
  }

  private static int compareParts(Object a, Object b) {
    List<?> left = parts(a);
    List<?> right = parts(b);
    for (int i = 0; i < left.size() && i < right.size(); i++) {
      Object x = left.get(i);
      Object y = right.get(i);
      int order = x == null || y == null ? Boolean.compare(x == null, y == null) : compare(x, y);
      if (order != 0) {
        return order;
      }
    }
    return left.size() - right.size();
  }

  private static boolean isComposite(Object value) {
    return value instanceof Fields || value instanceof Collection || value instanceof Map;
  }

  /** Sets and maps in SQL's order, since the order that they come in depends on their type. */
  private static List<?> parts(Object composite) {
    if (composite instanceof Fields fields) {
      return fields.values();
    }
    if (composite instanceof List<?> list) {
      return list;
    }
    Stream<?> parts =
        composite instanceof Map<?, ?> map
            ? map.entrySet().stream().map(entry -> List.of(entry.getKey(), entry.getValue()))
            : ((Collection<?>) composite).stream();
    return parts.sorted(Values::compare).toList();
  }

  private static DataType elementType(Collection<?> elements) {
    DataType type = DataType.UNKNOWN;
    for (Object element : elements) {
      DataType next = typeOf(element);
      // A map that stands for a user-defined value mixes types. Only its place can give it one.
      if (!Conversions.areComparable(type, next)) {
        return DataType.UNKNOWN;
      }
      type = Conversions.common(type, next);
    }
    return type.freeze();
  }

  private static final class ScalarTypes {
    static final Map<Class<?>, DataType> BY_CLASS =
        Stream.of(
                DataType.BOOLEAN,
                DataType.TINYINT,
                DataType.SMALLINT,
                DataType.INT,
                DataType.BIGINT,
                DataType.VARINT,
                DataType.DECIMAL,
                DataType.FLOAT,
                DataType.DOUBLE,
                DataType.TEXT,
                DataType.UUID,
                DataType.DATE,
                DataType.TIME,
                DataType.TIMESTAMP,
                DataType.DURATION)
            .collect(toMap(type -> type.kind().valueClass(), type -> type));
  }
}
