package dev.accordjdbc.internal.jdbc.convert;

import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.datastax.oss.driver.api.core.data.CqlVector;
import com.datastax.oss.driver.api.core.data.GettableByIndex;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Bytes;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Interval;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Temporals;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An application's objects as the driver's values. */
final class Inbound {
  private static final Set<Class<?>> UNCHANGED =
      Set.of(
          String.class,
          Long.class,
          Integer.class,
          Boolean.class,
          Double.class,
          BigDecimal.class,
          UUID.class,
          Short.class,
          Byte.class,
          Float.class,
          BigInteger.class,
          LocalTime.class,
          Inet4Address.class,
          Inet6Address.class);

  private Inbound() {}

  static Object convert(Object object, int depth) {
    if (UNCHANGED.contains(object.getClass())) {
      return object;
    }
    if (depth > CqlTypes.MAX_DEPTH) {
      throw Failure.LIMIT.because("Values may nest at most " + CqlTypes.MAX_DEPTH + " deep.");
    }
    try {
      Object value = time(object);
      value = value != null ? value : scalar(object);
      return value != null ? value : composite(object, depth + 1);
    } catch (SQLException e) {
      throw Failure.INVALID_DATA.because(
          "Cannot read the " + object.getClass().getName() + ": " + e.getMessage(), e);
    }
  }

  static Fields fields(List<?> attributes, int depth) {
    return Fields.of(attributes.stream().map(attribute -> nullable(attribute, depth)).toArray());
  }

  private static @Nullable Object nullable(@Nullable Object object, int depth) {
    return object == null ? null : convert(object, depth);
  }

  private static @Nullable Object time(Object object) {
    if (object instanceof Instant instant) {
      return Temporals.timestamp(instant);
    }
    if (object instanceof LocalDate date) {
      return Temporals.date(date);
    }
    if (object instanceof LocalDateTime local) {
      return Temporals.timestamp(local);
    }
    if (object instanceof OffsetDateTime || object instanceof ZonedDateTime) {
      return Temporals.timestamp(Instant.from((Temporal) object));
    }
    if (object instanceof OffsetTime time) {
      return time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime();
    }
    if (object instanceof Calendar calendar) {
      return calendar.toInstant();
    }
    if (object instanceof java.util.Date legacy) {
      Object value = LegacyTime.in(legacy, null);
      return value instanceof LegacyTime time ? time.as(Kind.UNKNOWN) : value;
    }
    return object instanceof TemporalAmount amount ? interval(amount) : null;
  }

  private static @Nullable Interval interval(TemporalAmount amount) {
    try {
      if (amount instanceof Duration duration) {
        // Nanoseconds run out after 292 years.
        long days = Math.abs(duration.toDays()) < 100_000 ? 0 : duration.toDays();
        return new Interval(0, Math.toIntExact(days), duration.minusDays(days).toNanos());
      }
      if (amount instanceof Period period) {
        return new Interval(
            Math.toIntExact(period.toTotalMonths()), (int) period.get(ChronoUnit.DAYS), 0);
      }
    } catch (ArithmeticException e) {
      throw Failure.DATETIME_OVERFLOW.because(amount + " is out of range for duration.", e);
    }
    return amount instanceof CqlDuration cql
        ? new Interval(cql.getMonths(), cql.getDays(), cql.getNanoseconds())
        : null;
  }

  private static @Nullable Object scalar(Object object) throws SQLException {
    if (object instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes.clone());
    }
    if (object instanceof ByteBuffer bytes) {
      return ByteBuffer.wrap(Bytes.toArray(bytes));
    }
    if (object instanceof Blob blob) {
      return JdbcValues.read(blob.getBinaryStream(), -1);
    }
    if (object instanceof InputStream stream) {
      return JdbcValues.read(stream, -1);
    }
    if (object instanceof Clob clob) {
      return Streams.read(clob.getCharacterStream(), -1);
    }
    if (object instanceof Reader reader) {
      return Streams.read(reader, -1);
    }
    if (object instanceof char[] characters) {
      return new String(characters);
    }
    if (object instanceof Enum<?> constant) {
      return constant.name();
    }
    if (object instanceof BigDecimal || object instanceof BigInteger) {
      // A subclass, which may be mutable.
      return new BigDecimal(object.toString());
    }
    boolean text =
        object instanceof CharSequence
            || object instanceof Character
            || object instanceof URL
            || object instanceof URI;
    return text ? object.toString() : null;
  }

  private static Object composite(Object object, int depth) throws SQLException {
    if (object instanceof OwnValue own) {
      return own.value();
    }
    if (object instanceof Struct struct) {
      return fields(Arrays.asList(struct.getAttributes()), depth);
    }
    if (object instanceof java.sql.Array array) {
      return convert(array.getArray(), depth);
    }
    if (object instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach((key, element) -> entries.put(element(key, depth), nullable(element, depth)));
      if (entries.size() != map.size()) {
        throw sameKeys();
      }
      return Collections.unmodifiableMap(entries);
    }
    if (object instanceof Set<?> set) {
      return Collections.unmodifiableSet(
          new LinkedHashSet<>(set.stream().map(element -> element(element, depth)).toList()));
    }
    if (object instanceof GettableByIndex tuple) {
      return Fields.of(
          IntStream.range(0, tuple.size())
              .mapToObj(
                  i -> Codecs.of(Codecs.typeOf(tuple.getType(i))).decode(tuple.getBytesUnsafe(i)))
              .toArray());
    }
    return elements(object).map(element -> nullable(element, depth)).toList();
  }

  static DbException sameKeys() {
    return Failure.INVALID_DATA.because("Two keys of the map stand for the same value.");
  }

  private static Object element(@Nullable Object object, int depth) {
    if (object == null) {
      throw Failure.INVALID_DATA.because(
          "A set cannot hold NULL, and a map cannot have it as a key.");
    }
    return convert(object, depth);
  }

  private static Stream<?> elements(Object object) {
    if (object instanceof Collection<?> collection) {
      return collection.stream();
    }
    if (object instanceof CqlVector<?> vector) {
      return vector.stream();
    }
    if (object.getClass().isArray()) {
      return IntStream.range(0, java.lang.reflect.Array.getLength(object))
          .mapToObj(i -> java.lang.reflect.Array.get(object, i));
    }
    throw Failure.INVALID_CAST.because(
        "Cannot bind a "
            + object.getClass().getName()
            + ". Convert it to text, a number, bytes, a java.time value, a collection or a Struct, or name a codec for it in customCodecs.");
  }
}
