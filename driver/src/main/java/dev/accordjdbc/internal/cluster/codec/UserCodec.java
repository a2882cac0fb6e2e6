package dev.accordjdbc.internal.cluster.codec;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.type.codec.CodecNotFoundException;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.options.UserClasses;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An application's codec for the Java driver, as a conversion between its objects and this driver's
 * values. The bytes between them go no further, so a transaction sees an ordinary value.
 */
public final class UserCodec {
  private static final Logger LOG = LoggerFactory.getLogger(UserCodec.class);
  private static final String ROLE = "codec";

  private final TypeCodec<Object> codec;
  private final DataType type;
  private final Codec own;

  @SuppressWarnings("unchecked") // It is given only the objects that it accepts.
  private UserCodec(TypeCodec<?> codec) {
    this.codec = (TypeCodec<Object>) codec;
    type = Codecs.typeOf(requireNonNull(codec.getCqlType(), "getCqlType returned null"));
    own = Codecs.of(type);
  }

  /**
   * Creates the codecs. As in the Java driver, one that would replace a built-in codec is left out.
   */
  public static List<UserCodec> load(List<String> classNames) {
    List<UserCodec> codecs = new ArrayList<>();
    for (String name : classNames) {
      TypeCodec<?> codec = UserClasses.create(UserClasses.load(name, TypeCodec.class, ROLE), ROLE);
      try {
        UserCodec loaded = new UserCodec(codec);
        if (isBuiltIn(codec)) {
          LOG.warn(
              "Ignoring the codec {}: the driver converts {} to {} itself",
              name,
              loaded.type,
              codec.getJavaType());
        } else {
          codecs.add(loaded);
        }
      } catch (RuntimeException | LinkageError e) {
        throw Failure.CANNOT_CONNECT.because(
            "The codec " + name + " does not name its types: " + UserClasses.describe(e), e);
      }
      Class<?> valueClass = codec.getJavaType().getRawType();
      if (UserClasses.isCopy(valueClass)) {
        throw Failure.CANNOT_CONNECT.because(
            "Beside the self-contained jar, the codec "
                + name
                + " would never be given your "
                + valueClass.getName()
                + ", which is not public or uses the Cassandra Java driver. Change that, or use the Maven artifact dev.accordjdbc:accord-jdbc.");
      }
    }
    return List.copyOf(codecs);
  }

  private static boolean isBuiltIn(TypeCodec<?> codec) {
    try {
      return CodecRegistry.DEFAULT
          .codecFor(codec.getCqlType())
          .accepts(requireNonNull(codec.getJavaType(), "getJavaType returned null"));
    } catch (CodecNotFoundException e) {
      return false;
    }
  }

  public DataType type() {
    return type;
  }

  /** Whether its Java class is the JDK's or the Java driver's, which may convert without it too. */
  public boolean isForCommonClass() {
    Class<?> raw = codec.getJavaType().getRawType();
    return raw.isArray() || raw.getName().startsWith("java.") || UserClasses.isOfJavaDriver(raw);
  }

  public boolean takes(Object object) {
    return codec.accepts(object);
  }

  public boolean gives(Class<?> wanted) {
    return codec.accepts(wanted);
  }

  /** The object as a value of {@link #type}. */
  public @Nullable Object toValue(Object object) {
    return guarded(() -> own.decode(codec.encode(object, ProtocolVersion.DEFAULT)));
  }

  public @Nullable Object toObject(Object value) {
    ByteBuffer bytes = own.encode(Conversions.lossless(value, type));
    return guarded(() -> codec.decode(bytes, ProtocolVersion.DEFAULT));
  }

  private @Nullable Object guarded(Supplier<@Nullable Object> conversion) {
    try {
      return conversion.get();
    } catch (RuntimeException | LinkageError e) {
      throw Failure.INVALID_DATA.because(
          "The codec " + this + " failed: " + UserClasses.describe(e), e);
    }
  }

  @Override
  public String toString() {
    return codec.getClass().getName();
  }
}
