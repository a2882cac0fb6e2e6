package dev.accordjdbc.internal.jdbc.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.datastax.oss.driver.api.core.data.CqlVector;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Bytes;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Interval;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Temporals;
import dev.accordjdbc.internal.dialect.type.ValueText;
import dev.accordjdbc.internal.dialect.type.Values;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.lang.invoke.MethodType;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The driver's values as the classes that an application asks for. */
final class Outbound {
  private interface Converter {
    Object convert(Object value, DataType type, @Nullable Calendar calendar);
  }

  private static final Map<Class<?>, Converter> TABLE = new HashMap<>();

  static {
    for (DataType type :
        List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INT,
            DataType.BIGINT,
            DataType.VARINT,
            DataType.DECIMAL,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.UUID,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP,
            DataType.of(Kind.INET))) {
      through(type.kind().valueClass(), type, value -> value);
    }
    TABLE.put(Number.class, (value, type, calendar) -> Conversions.toNumber(value));

    fromText(String.class, text -> text);
    fromText(char[].class, String::toCharArray);
    fromText(Character.class, Outbound::character);
    fromText(Reader.class, StringReader::new);
    fromText(Clob.class, JdbcClob::new);
    fromText(NClob.class, JdbcClob::new);
    fromText(URL.class, Outbound::url);

    fromBytes(byte[].class, bytes -> bytes);
    fromBytes(ByteBuffer.class, ByteBuffer::wrap);
    fromBytes(InputStream.class, ByteArrayInputStream::new);
    fromBytes(Blob.class, JdbcBlob::new);

    TABLE.put(Date.class, (value, type, calendar) -> LegacyTime.toDate(value, calendar));
    TABLE.put(Time.class, (value, type, calendar) -> LegacyTime.toTime(value, calendar));
    TABLE.put(Timestamp.class, (value, type, calendar) -> LegacyTime.toTimestamp(value, calendar));
    TABLE.put(
        java.util.Date.class,
        (value, type, calendar) ->
            java.util.Date.from(LegacyTime.toTimestamp(value, calendar).toInstant()));
    TABLE.put(
        Calendar.class,
        (value, type, calendar) ->
            new Calendar.Builder()
                .setCalendarType("gregory")
                .setInstant(LegacyTime.toTimestamp(value, calendar))
                .build());
    through(LocalDateTime.class, DataType.TIMESTAMP, value -> Temporals.inUtc((Instant) value));
    through(
        OffsetDateTime.class,
        DataType.TIMESTAMP,
        value -> ((Instant) value).atOffset(ZoneOffset.UTC));
    through(
        ZonedDateTime.class, DataType.TIMESTAMP, value -> ((Instant) value).atZone(ZoneOffset.UTC));
    through(OffsetTime.class, DataType.TIME, value -> ((LocalTime) value).atOffset(ZoneOffset.UTC));
    through(Duration.class, DataType.DURATION, value -> duration((Interval) value));
    through(Period.class, DataType.DURATION, value -> period((Interval) value));
  }

  private Outbound() {}

  /** As JDBC's table of standard classes has it. */
  static Object standard(Object value, DataType type, @Nullable Calendar calendar) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT -> ((Number) value).intValue();
      case BLOB, CUSTOM -> Bytes.toArray((ByteBuffer) value);
      case DATE -> LegacyTime.toDate(value, calendar);
      case TIME -> LegacyTime.toTime(value, calendar);
      case TIMESTAMP -> LegacyTime.toTimestamp(value, calendar);
      case UNKNOWN -> standard(value, Values.typeOf(value), calendar);
      default -> element(value, type);
    };
  }

  /** As an element of a Java collection: with java.time, and bytes that have an equals method. */
  static Object element(Object value, DataType type) {
    return switch (type.kind()) {
      case BLOB, CUSTOM -> ByteBuffer.wrap(Bytes.toArray((ByteBuffer) value));
      case DURATION -> cqlDuration((Interval) value);
      case LIST, VECTOR -> new JdbcList((List<?>) value, type);
      case SET -> new JdbcSet((Set<?>) value, type);
      case MAP -> map((Map<?, ?>) value, type);
      case TUPLE, UDT -> new JdbcStruct(JdbcTypes.structName(type), (Fields) value, type);
      case UNKNOWN -> element(value, Values.typeOf(value));
      default -> value;
    };
  }

  static @Nullable Object part(@Nullable Object value, DataType type) {
    return value == null ? null : element(value, type);
  }

  @SuppressWarnings("unchecked") // int.class is a Class<Integer>, though it cannot cast one.
  static <T> T convert(Object value, DataType type, Class<T> wanted, @Nullable Calendar calendar) {
    Class<?> target =
        wanted.isPrimitive() ? MethodType.methodType(wanted).wrap().returnType() : wanted;
    Converter converter = TABLE.get(target);
    Object converted =
        converter != null
            ? converter.convert(value, type, calendar)
            : other(value, type, target, calendar);
    if (!target.isInstance(converted)) {
      throw Failure.INVALID_CAST.because(
          "Cannot read a value of type " + type + " as " + wanted.getTypeName() + ".");
    }
    return (T) converted;
  }

  private static Object other(
      Object value, DataType type, Class<?> target, @Nullable Calendar calendar) {
    if (value instanceof Collection<?> elements && type.kind() != Kind.UNKNOWN) {
      DataType part = type.arguments().get(0);
      if (target.isArray()) {
        return array(new ArrayList<>(elements), part, target.getComponentType(), calendar);
      }
      if (target == List.class) {
        return new JdbcList(new ArrayList<>(elements), type);
      }
      if (target == CqlVector.class) {
        return CqlVector.newInstance(
            elements.stream().map(element -> element(element, part)).toList());
      }
    }
    if (value instanceof Fields fields
        && (target == List.class || (target == Map.class && type.kind() == Kind.UDT))) {
      List<@Nullable Object> parts = new ArrayList<>();
      Map<String, @Nullable Object> named = new LinkedHashMap<>();
      for (int i = 0; i < type.arguments().size(); i++) {
        parts.add(part(fields.get(i), type.arguments().get(i)));
        named.put(type.kind() == Kind.UDT ? type.fieldNames().get(i) : "", parts.get(i));
      }
      return target == Map.class ? named : parts;
    }
    return target.isEnum() && value instanceof String name
        ? constant(name, target)
        : standard(value, type, calendar);
  }

  static Object array(
      List<?> elements, DataType type, Class<?> component, @Nullable Calendar calendar) {
    Object array = java.lang.reflect.Array.newInstance(component, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Object element = elements.get(i);
      if (element != null) {
        java.lang.reflect.Array.set(array, i, convert(element, type, component, calendar));
      }
    }
    return array;
  }

  private static void through(Class<?> target, DataType via, UnaryOperator<Object> finish) {
    TABLE.put(
        target,
        (value, type, calendar) -> finish.apply(requireNonNull(Conversions.lossless(value, via))));
  }

  private static void fromText(Class<?> target, Function<String, Object> finish) {
    TABLE.put(target, (value, type, calendar) -> finish.apply(ValueText.format(value, type)));
  }

  private static void fromBytes(Class<?> target, Function<byte[], Object> finish) {
    TABLE.put(
        target,
        (value, type, calendar) ->
            finish.apply(
                value instanceof String text
                    ? text.getBytes(UTF_8)
                    : Bytes.toArray((ByteBuffer) Conversions.convert(value, DataType.BLOB))));
  }

  private static Map<?, ?> map(Map<?, ?> entries, DataType type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    entries.forEach(
        (key, value) ->
            map.put(part(key, type.arguments().get(0)), part(value, type.arguments().get(1))));
    return map;
  }

  private static Object constant(String name, Class<?> target) {
    return Arrays.stream(target.getEnumConstants())
        .filter(constant -> ((Enum<?>) constant).name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.INVALID_CAST.because(
                    target.getName() + " has no constant " + ValueText.describe(name) + "."));
  }

  private static Character character(String text) {
    if (text.length() != 1) {
      throw Failure.INVALID_CAST.because(ValueText.describe(text) + " is not one character.");
    }
    return text.charAt(0);
  }

  private static URL url(String text) {
    try {
      return new URI(text).toURL();
    } catch (URISyntaxException | MalformedURLException | IllegalArgumentException e) {
      throw Failure.INVALID_CAST.because(ValueText.describe(text) + " is not a URL.", e);
    }
  }

  private static CqlDuration cqlDuration(Interval interval) {
    if (interval.hasMixedSigns()) {
      throw unfit(interval, "CqlDuration", "parts of both signs");
    }
    return CqlDuration.newInstance(interval.months(), interval.days(), interval.nanoseconds());
  }

  private static Duration duration(Interval interval) {
    if (interval.months() != 0) {
      throw unfit(interval, "Duration", "months");
    }
    return interval.span();
  }

  private static Period period(Interval interval) {
    if (interval.nanoseconds() != 0) {
      throw unfit(interval, "Period", "a time");
    }
    return Period.of(0, interval.months(), interval.days()).normalized();
  }

  private static DbException unfit(Interval interval, String target, String what) {
    return Failure.INVALID_CAST.because(
        "The interval "
            + interval
            + " has "
            + what
            + ", which a "
            + target
            + " cannot hold. Use getString.");
  }
}
