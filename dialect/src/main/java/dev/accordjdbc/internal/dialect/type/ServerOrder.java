package dev.accordjdbc.internal.dialect.type;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;

/**
 * Cassandra's order of each type, by which it sorts clustering columns and decides conditions.
 *
 * <p>It differs from SQL's: -0.0 is below 0.0, uuids go by version and then by time, a null field
 * comes first, and durations go by their encoding.
 */
public final class ServerOrder {
  private static final long SIGN_OF_LOWER_BYTES = 0x0080808080808080L;

  private ServerOrder() {}

  /** Compares non-null values that are exactly of the type. */
  public static Comparator<Object> of(DataType type) {
    List<DataType> arguments = type.arguments();
    return switch (type.kind()) {
      case FLOAT -> (a, b) -> Float.compare((Float) a, (Float) b);
      case DOUBLE -> (a, b) -> Double.compare((Double) a, (Double) b);
      case UUID -> (a, b) -> compareUuids((UUID) a, (UUID) b);
      case TIMEUUID -> (a, b) -> compareTimeUuids((UUID) a, (UUID) b);
      case DURATION -> (a, b) -> compareDurations((Interval) a, (Interval) b);
      case LIST, SET, VECTOR -> elementwise(of(arguments.get(0)));
      case MAP -> entrywise(of(arguments.get(0)), of(arguments.get(1)));
      case TUPLE, UDT -> fieldwise(arguments.stream().map(ServerOrder::of).toList());
      default -> Values::compare;
    };
  }

  /**
   * Whether the server orders the type as {@link Values#order} does, so that it may sort for SQL.
   */
  public static boolean matchesSql(DataType type) {
    return switch (type.kind()) {
      case FLOAT, DOUBLE, UUID, DURATION, TUPLE, UDT, CUSTOM, UNKNOWN -> false;
      case LIST, SET, MAP, VECTOR ->
          type.arguments().stream()
              .allMatch(part -> part.kind() != Kind.TIMEUUID && matchesSql(part));
      default -> true;
    };
  }

  /**
   * Whether values that SQL holds equal have the same bytes. A partition is found by the bytes of
   * its key, so there 1.0 and 1.00 are two keys, and so are 0.0 and -0.0.
   */
  public static boolean hasOneEncoding(DataType type) {
    return switch (type.kind()) {
      case DECIMAL, FLOAT, DOUBLE, DURATION -> false;
      default -> type.arguments().stream().allMatch(ServerOrder::hasOneEncoding);
    };
  }

  private static int compareUuids(UUID a, UUID b) {
    if (a.version() != b.version()) {
      return a.version() - b.version();
    }
    int time = a.version() == 1 ? Long.compare(a.timestamp(), b.timestamp()) : 0;
    return time != 0 ? time : Values.compare(a, b);
  }

  private static int compareTimeUuids(UUID a, UUID b) {
    if (a.version() != 1 || b.version() != 1 || a.timestamp() != b.timestamp()) {
      return compareUuids(a, b);
    }
    // Unlike uuid, timeuuid compares its last eight bytes as signed ones.
    return Long.compare(
        a.getLeastSignificantBits() ^ SIGN_OF_LOWER_BYTES,
        b.getLeastSignificantBits() ^ SIGN_OF_LOWER_BYTES);
  }

  private static int compareDurations(Interval a, Interval b) {
    return Arrays.compareUnsigned(zigZag(a), zigZag(b));
  }

  /** The encoding of a duration sorts as these unsigned numbers do. */
  private static long[] zigZag(Interval interval) {
    return LongStream.of(interval.months(), interval.days(), interval.nanoseconds())
        .map(part -> (part << 1) ^ (part >> 63))
        .toArray();
  }

  private static Comparator<Object> elementwise(Comparator<Object> order) {
    return (a, b) -> {
      Iterator<?> left = ((Collection<?>) a).iterator();
      Iterator<?> right = ((Collection<?>) b).iterator();
      while (left.hasNext() && right.hasNext()) {
        int result = order.compare(left.next(), right.next());
        if (result != 0) {
          return result;
        }
      }
      return Boolean.compare(left.hasNext(), right.hasNext());
    };
  }

  private static Comparator<Object> entrywise(Comparator<Object> keys, Comparator<Object> values) {
    Comparator<Object> entries =
        elementwise(
            Comparator.<Object, Object>comparing(entry -> ((Map.Entry<?, ?>) entry).getKey(), keys)
                .thenComparing(entry -> ((Map.Entry<?, ?>) entry).getValue(), values));
    return (a, b) -> entries.compare(((Map<?, ?>) a).entrySet(), ((Map<?, ?>) b).entrySet());
  }

  private static Comparator<Object> fieldwise(List<Comparator<Object>> orders) {
    return (a, b) -> {
      for (int i = 0; i < orders.size(); i++) {
        Object x = ((Fields) a).get(i);
        Object y = ((Fields) b).get(i);
        int result =
            x == null || y == null
                ? Boolean.compare(x != null, y != null)
                : orders.get(i).compare(x, y);
        if (result != 0) {
          return result;
        }
      }
      return 0;
    };
  }
}
