package dev.accordjdbc.internal.jdbc.convert;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.SqlType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.NClob;
import java.sql.Struct;
import java.sql.Types;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way in and out for values. What cannot be converted without loss is an error. */
public final class JdbcValues {
  private JdbcValues() {}

  /** An application's object as a value that later changes to the object do not reach. */
  public static Object in(Object object, @Nullable Calendar calendar) {
    return object instanceof java.util.Date legacy
        ? LegacyTime.in(legacy, calendar)
        : Inbound.convert(object, 0);
  }

  /**
   * The same, converted to a type of {@link Types}.
   *
   * @param scale for a decimal the digits after its point, for a stream its length; or negative
   */
  public static Object in(Object object, int sqlType, int scale) {
    Object value;
    if (object instanceof InputStream stream) {
      value = read(stream, scale);
    } else {
      value = object instanceof Reader reader ? read(reader, scale) : in(object, null);
    }
    DataType type = JdbcTypes.ofCode(sqlType);
    if (type.kind() == Kind.UNKNOWN
        || (value instanceof LegacyTime time && time.isOf(type.kind()))) {
      return value;
    }
    Object converted =
        requireNonNull(
            Conversions.lossless(
                value instanceof LegacyTime time ? time.as(type.kind()) : value, type));
    return scale >= 0 && converted instanceof BigDecimal decimal && type.kind() == Kind.DECIMAL
        ? withScale(decimal, scale)
        : converted;
  }

  /**
   * Arguments that came from {@link #in}, ready for one execution. A java.sql date or timestamp
   * gets its meaning only now, from its parameter's type; no other value asks for the parameters.
   */
  public static @Nullable Object[] resolve(
      @Nullable Object[] arguments, Supplier<List<Parameter>> parameters) {
    @Nullable Object[] resolved = arguments;
    List<Parameter> known = null;
    for (int i = 0; i < resolved.length; i++) {
      if (resolved[i] instanceof LegacyTime time) {
        if (known == null) {
          known = parameters.get();
          resolved = arguments.clone();
        }
        resolved[i] = time.as(i < known.size() ? known.get(i).type().kind() : Kind.UNKNOWN);
      }
    }
    return resolved;
  }

  /** So many bytes of the stream, or all of them if the length is negative. */
  public static Object read(InputStream stream, long length) {
    return ByteBuffer.wrap(Streams.read(stream, length));
  }

  /** So many characters of the reader, or all of them if the length is negative. */
  public static Object read(Reader reader, long length) {
    return Streams.read(reader, length);
  }

  public static Object readAscii(InputStream stream, long length) {
    return Streams.ascii(Streams.read(stream, length));
  }

  /** The bytes of text that is all ASCII. */
  public static InputStream asciiStream(String text) {
    return Streams.asciiStream(text);
  }

  /**
   * The decimal rounded to so many digits after its point, within the most that a number may have.
   */
  public static BigDecimal withScale(BigDecimal decimal, int scale) {
    int bounded = Math.max(-Numbers.MAX_DIGITS, Math.min(scale, Numbers.MAX_DIGITS));
    return Numbers.bounded(decimal).setScale(bounded, RoundingMode.HALF_UP);
  }

  /** The value as getObject returns it, of the class that {@link JdbcTypes#className} names. */
  public static Object out(Object value, DataType type) {
    return Outbound.standard(value, type, null);
  }

  /** The value as the given class. A primitive class stands for its wrapper. */
  public static <T> T out(
      Object value, DataType type, Class<T> wanted, @Nullable Calendar calendar) {
    return Outbound.convert(value, type, wanted, calendar);
  }

  public static Blob newBlob() {
    return new JdbcBlob(new byte[0]);
  }

  public static NClob newClob() {
    return new JdbcClob("");
  }

  /** An array of elements of an SQL, CQL or user-defined type. */
  public static java.sql.Array newArray(String typeName, @Nullable Object[] elements) {
    // A user-defined type is known only where the array is bound, and is checked there.
    DataType element =
        SqlType.parse(
                typeName,
                name ->
                    CqlTypes.scalar(name) == null && isStructs(elements) ? DataType.UNKNOWN : null)
            .type();
    DataType type = DataType.of(Kind.LIST, element.freeze());
    return new JdbcList(
        (List<?>) requireNonNull(Conversions.lossless(Inbound.convert(elements, 0), type)), type);
  }

  /** A tuple or a value of a user-defined type, checked where it is bound. */
  public static Struct newStruct(String typeName, @Nullable Object[] attributes) {
    Fields fields = Inbound.fields(Arrays.asList(attributes), 0);
    return new JdbcStruct(typeName, fields, Values.typeOf(fields));
  }

  private static boolean isStructs(@Nullable Object[] elements) {
    return Arrays.stream(elements)
        .allMatch(element -> element instanceof Struct || element instanceof Map);
  }
}
