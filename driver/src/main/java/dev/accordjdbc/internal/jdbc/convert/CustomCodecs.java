package dev.accordjdbc.internal.jdbc.convert;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.cluster.codec.UserCodec;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A connection's own additions to the conversion table. As in the Java driver, a codec is chosen by
 * both the Java class and the Cassandra type, so cents are never taken for a decimal.
 */
public final class CustomCodecs {
  public static final CustomCodecs NONE = new CustomCodecs(List.of());

  /** What a codec made, which needs no further conversion. */
  private record Encoded(Object value) implements OwnValue {}

  private final List<UserCodec> codecs;

  private CustomCodecs(List<UserCodec> codecs) {
    this.codecs = codecs;
  }

  public static CustomCodecs of(Settings settings) {
    List<String> names = settings.find(Option.CUSTOM_CODECS);
    return names == null ? NONE : new CustomCodecs(UserCodec.load(names));
  }

  public boolean isEmpty() {
    return codecs.isEmpty();
  }

  /** Whether a codec takes the object, or any element of it. Only then does its type matter. */
  public boolean concern(@Nullable Object object) {
    return !codecs.isEmpty() && concern(object, 0);
  }

  private boolean concern(@Nullable Object object, int depth) {
    if (object == null || depth > CqlTypes.MAX_DEPTH) {
      return false;
    }
    if (codecs.stream().anyMatch(codec -> codec.takes(object))) {
      return true;
    }
    Collection<?> parts =
        object instanceof Map<?, ?> map ? List.of(map.keySet(), map.values()) : elementsOf(object);
    return parts != null && parts.stream().anyMatch(part -> concern(part, depth + 1));
  }

  /** The object for {@link JdbcValues#in}, with all that codecs take already converted. */
  public @Nullable Object in(@Nullable Object object, DataType type) {
    return in(object, type, 0);
  }

  private @Nullable Object in(@Nullable Object object, DataType type, int depth) {
    if (object == null || depth > CqlTypes.MAX_DEPTH) {
      return object;
    }
    UserCodec codec = choose(candidate -> candidate.takes(object), object.getClass(), type);
    if (codec != null) {
      Object value = codec.toValue(object);
      return value == null ? null : new Encoded(value);
    }
    if (object instanceof Map<?, ?> map) {
      return entriesIn(map, type, depth + 1);
    }
    Collection<?> elements = elementsOf(object);
    if (elements == null) {
      return object;
    }
    List<@Nullable Object> converted = new ArrayList<>();
    for (Object element : elements) {
      boolean fields = type.kind() == Kind.TUPLE || type.kind() == Kind.UDT;
      converted.add(in(element, part(type, fields ? converted.size() : 0), depth + 1));
    }
    return object instanceof Set ? new LinkedHashSet<>(converted) : converted;
  }

  private Map<?, ?> entriesIn(Map<?, ?> map, DataType type, int depth) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    map.forEach(
        (key, value) -> {
          if (type.kind() == Kind.UDT) {
            entries.put(key, in(value, part(type, fieldIndex(type, String.valueOf(key))), depth));
          } else {
            entries.put(in(key, part(type, 0), depth), in(value, part(type, 1), depth));
          }
        });
    if (entries.size() != map.size()) {
      throw Inbound.sameKeys();
    }
    return entries;
  }

  private static int fieldIndex(DataType type, String name) {
    int exact = type.fieldNames().indexOf(name);
    return exact >= 0 ? exact : type.fieldNames().indexOf(name.toLowerCase(Locale.ROOT));
  }

  /** As {@link JdbcValues#out}, for a class that a codec may give, or an array of one. */
  @SuppressWarnings("unchecked") // int.class is a Class<Integer>, though it cannot cast one.
  public <T> @Nullable T out(Object value, DataType type, Class<T> wanted) {
    UserCodec codec = choose(candidate -> candidate.gives(wanted), wanted, type);
    if (codec != null) {
      return (T) codec.toObject(value);
    }
    Class<?> component = wanted.getComponentType();
    if (component == null
        || component.isPrimitive()
        || !(value instanceof Collection<?> elements)) {
      return JdbcValues.out(value, type, wanted, null);
    }
    return wanted.cast(
        elements.stream()
            .map(element -> element == null ? null : out(element, part(type, 0), component))
            .toArray(size -> (Object[]) java.lang.reflect.Array.newInstance(component, size)));
  }

  /** The codec for a class and a type, or null to leave them to the conversion table. */
  private @Nullable UserCodec choose(
      Predicate<UserCodec> handles, Class<?> javaClass, DataType type) {
    List<UserCodec> candidates = codecs.stream().filter(handles).toList();
    for (boolean exactly : new boolean[] {true, false}) {
      for (UserCodec codec : candidates) {
        if (fits(codec.type(), type, exactly)) {
          return codec;
        }
      }
    }
    if (candidates.stream().allMatch(UserCodec::isForCommonClass)) {
      return null;
    }
    if (type.kind() == Kind.UNKNOWN && candidates.size() == 1) {
      return candidates.get(0);
    }
    if (type.kind().isText() && Enum.class.isAssignableFrom(javaClass)) {
      return null;
    }
    throw Failure.INVALID_CAST.because(
        "No codec converts between "
            + javaClass.getName()
            + " and "
            + describe(type)
            + ", only "
            + candidates.stream().map(codec -> describe(codec.type())).collect(joining(" and "))
            + ". Use CAST, or add a codec to customCodecs.");
  }

  /** Types that are not exactly the same fit if they differ only in range, as int and bigint do. */
  private static boolean fits(DataType a, DataType b, boolean exactly) {
    return (a.kind() == b.kind() || (!exactly && family(a.kind()) == family(b.kind())))
        && a.name().equals(b.name())
        && a.fieldNames().equals(b.fieldNames())
        && a.dimensions() == b.dimensions()
        && a.arguments().size() == b.arguments().size()
        && IntStream.range(0, a.arguments().size())
            .allMatch(i -> fits(part(a, i), part(b, i), exactly));
  }

  private static Kind family(Kind kind) {
    if (kind.isInteger()) {
      return Kind.VARINT;
    }
    return kind == Kind.ASCII ? Kind.TEXT : kind == Kind.TIMEUUID ? Kind.UUID : kind;
  }

  private static String describe(DataType type) {
    return type.kind() == Kind.UDT
        ? type + " with the fields " + type.fieldNames()
        : type.toString();
  }

  private static DataType part(DataType type, int index) {
    return index >= 0 && index < type.arguments().size()
        ? type.arguments().get(index)
        : DataType.UNKNOWN;
  }

  private static @Nullable Collection<?> elementsOf(Object object) {
    if (object instanceof Object[] array) {
      return Arrays.asList(array);
    }
    return object instanceof Collection<?> elements && !(object instanceof OwnValue)
        ? elements
        : null;
  }
}
