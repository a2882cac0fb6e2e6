package dev.accordjdbc.internal.cluster.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.datastax.oss.driver.api.core.type.CustomType;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.MapType;
import com.datastax.oss.driver.api.core.type.SetType;
import com.datastax.oss.driver.api.core.type.TupleType;
import com.datastax.oss.driver.api.core.type.UserDefinedType;
import com.datastax.oss.driver.api.core.type.VectorType;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import dev.accordjdbc.internal.dialect.type.Bytes;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Interval;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The codec of each type. Scalars mostly go through the Java driver's codecs. Values with parts do
 * not, since its tuples and user-defined values need its schema metadata, which is switched off.
 */
public final class Codecs {
  /** Values have had one encoding since version 3. */
  private static final ProtocolVersion VERSION = ProtocolVersion.V4;

  private static final Map<Kind, Codec> SCALARS = scalars();

  private Codecs() {}

  public static Codec of(DataType type) {
    return switch (type.kind()) {
      case LIST, SET, MAP -> new CollectionCodec(type);
      case TUPLE, UDT -> new FieldsCodec(type);
      case VECTOR -> new VectorCodec(type);
      default -> requireNonNull(SCALARS.get(type.kind()));
    };
  }

  /** The type of a result column or a marker. The protocol does not say whether it is frozen. */
  public static DataType typeOf(com.datastax.oss.driver.api.core.type.DataType type) {
    if (type instanceof ListType list) {
      return DataType.of(Kind.LIST, partOf(list.getElementType()));
    }
    if (type instanceof SetType set) {
      return DataType.of(Kind.SET, partOf(set.getElementType()));
    }
    if (type instanceof MapType map) {
      return DataType.of(Kind.MAP, partOf(map.getKeyType()), partOf(map.getValueType()));
    }
    if (type instanceof VectorType vector) {
      return DataType.vector(partOf(vector.getElementType()), vector.getDimensions());
    }
    if (type instanceof TupleType tuple) {
      return DataType.of(
          Kind.TUPLE,
          tuple.getComponentTypes().stream().map(Codecs::partOf).toArray(DataType[]::new));
    }
    if (type instanceof UserDefinedType user) {
      return DataType.userDefined(
          user.getKeyspace() == null ? "" : user.getKeyspace().asInternal(),
          user.getName().asInternal(),
          user.getFieldNames().stream().map(CqlIdentifier::asInternal).toList(),
          user.getFieldTypes().stream().map(Codecs::partOf).toList());
    }
    if (type instanceof CustomType custom) {
      return DataType.custom(custom.getClassName());
    }
    return requireNonNull(CqlTypes.scalar(type.asCql(false, true)));
  }

  private static DataType partOf(com.datastax.oss.driver.api.core.type.DataType type) {
    return typeOf(type).freeze();
  }

  private static Map<Kind, Codec> scalars() {
    Map<Kind, Codec> codecs = new EnumMap<>(Kind.class);
    codecs.put(Kind.BOOLEAN, delegate(TypeCodecs.BOOLEAN));
    codecs.put(Kind.TINYINT, delegate(TypeCodecs.TINYINT));
    codecs.put(Kind.SMALLINT, delegate(TypeCodecs.SMALLINT));
    codecs.put(Kind.INT, delegate(TypeCodecs.INT));
    codecs.put(Kind.BIGINT, delegate(TypeCodecs.BIGINT));
    codecs.put(Kind.COUNTER, delegate(TypeCodecs.COUNTER));
    codecs.put(Kind.VARINT, delegate(TypeCodecs.VARINT));
    codecs.put(Kind.DECIMAL, delegate(TypeCodecs.DECIMAL));
    codecs.put(Kind.FLOAT, delegate(TypeCodecs.FLOAT));
    codecs.put(Kind.DOUBLE, delegate(TypeCodecs.DOUBLE));
    codecs.put(Kind.UUID, delegate(TypeCodecs.UUID));
    // Not its own codec, which refuses to read what some system tables hold.
    codecs.put(Kind.TIMEUUID, delegate(TypeCodecs.UUID));
    codecs.put(Kind.DATE, delegate(TypeCodecs.DATE));
    codecs.put(Kind.TIME, delegate(TypeCodecs.TIME));
    codecs.put(Kind.TIMESTAMP, delegate(TypeCodecs.TIMESTAMP));
    Codec text =
        new Scalar(value -> ByteBuffer.wrap(((String) value).getBytes(UTF_8)), Codecs::readText);
    codecs.put(Kind.TEXT, text);
    codecs.put(Kind.ASCII, text);
    // Copied, so that a value which is kept does not hold on to the whole page that it came in.
    Codec bytes =
        new Scalar(
            value -> ((ByteBuffer) value).duplicate(),
            buffer -> ByteBuffer.wrap(Bytes.toArray(buffer)));
    codecs.put(Kind.BLOB, bytes);
    codecs.put(Kind.CUSTOM, bytes);
    codecs.put(Kind.UNKNOWN, bytes);
    codecs.put(
        Kind.INET,
        new Scalar(
            value -> ByteBuffer.wrap(((InetAddress) value).getAddress()), Codecs::readAddress));
    codecs.put(Kind.DURATION, new Scalar(Codecs::writeInterval, Codecs::readInterval));
    return codecs;
  }

  @SuppressWarnings("unchecked") // The caller promises a value of the type.
  private static <T> Codec delegate(TypeCodec<T> codec) {
    return new Scalar(
        value -> codec.encode((T) value, VERSION), bytes -> codec.decode(bytes, VERSION));
  }

  @SuppressWarnings("ByteBufferBackingArray") // The offset is respected.
  private static String readText(ByteBuffer bytes) {
    return bytes.hasArray()
        ? new String(
            bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), UTF_8)
        : new String(Bytes.toArray(bytes), UTF_8);
  }

  /** Sixteen bytes stay sixteen, even where they map an IPv4 address, or a key would change. */
  private static @Nullable InetAddress readAddress(ByteBuffer bytes) {
    if (bytes.remaining() != 16) {
      return TypeCodecs.INET.decode(bytes, VERSION);
    }
    try {
      return Inet6Address.getByAddress(null, Bytes.toArray(bytes), (NetworkInterface) null);
    } catch (UnknownHostException e) {
      throw new IllegalStateException("Sixteen bytes are always an address", e);
    }
  }

  private static @Nullable ByteBuffer writeInterval(Object value) {
    Interval interval = ((Interval) value).storable();
    return TypeCodecs.DURATION.encode(
        CqlDuration.newInstance(interval.months(), interval.days(), interval.nanoseconds()),
        VERSION);
  }

  private static @Nullable Interval readInterval(ByteBuffer bytes) {
    CqlDuration duration = TypeCodecs.DURATION.decode(bytes, VERSION);
    return duration == null
        ? null
        : new Interval(duration.getMonths(), duration.getDays(), duration.getNanoseconds());
  }

  private record Scalar(
      Function<Object, @Nullable ByteBuffer> writer, Function<ByteBuffer, @Nullable Object> reader)
      implements Codec {
    @Override
    public @Nullable ByteBuffer encode(@Nullable Object value) {
      return value == null ? null : writer.apply(value);
    }

    @Override
    public @Nullable Object decode(@Nullable ByteBuffer bytes) {
      return bytes == null ? null : reader.apply(bytes);
    }
  }
}
