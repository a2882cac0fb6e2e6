package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Converts collections, vectors, tuples and user-defined values, part by part. */
final class Composites {
  private Composites() {}

  static Object convert(Object value, DataType type) {
    return map(value, type, Conversions::convert);
  }

  /** Whether conversion to the type would round no number to an integer, at any depth. */
  static boolean keptNumbers(Object value, DataType type) {
    if (type.arguments().isEmpty() || value instanceof String) {
      return !(type.kind().isInteger() && value instanceof Number)
          || Conversions.exactly(value, type) != null;
    }
    boolean[] kept = {true};
    map(
        value,
        type,
        (part, partType) -> {
          kept[0] &= keptNumbers(part, partType);
          return Conversions.convert(part, partType);
        });
    return kept[0];
  }

  private static Object map(
      Object value, DataType type, BiFunction<Object, DataType, Object> convert) {
    List<DataType> types = type.arguments();
    if (type.kind() == Kind.TUPLE || type.kind() == Kind.UDT) {
      List<?> given = fieldsOf(value, type);
      @Nullable Object[] fields = new Object[types.size()];
      for (int i = 0; i < given.size(); i++) {
        Object field = given.get(i);
        fields[i] = field == null ? null : convert.apply(field, types.get(i));
      }
      return Fields.of(fields);
    }
    if (type.kind() == Kind.MAP && value instanceof Map<?, ?> entries) {
      Map<Object, Object> sorted = new TreeMap<>(ServerOrder.of(types.get(0)));
      entries.forEach(
          (key, element) ->
              sorted.put(
                  convert.apply(present(key, type), types.get(0)),
                  convert.apply(present(element, type), types.get(1))));
      if (sorted.size() != entries.size()) {
        throw Failure.INVALID_DATA.because(
            "Two keys of the map are one key as " + types.get(0) + ".");
      }
      return Collections.unmodifiableMap(new LinkedHashMap<>(sorted));
    }
    if (type.kind() == Kind.MAP || !(value instanceof Collection<?> elements)) {
      // CQL writes both the empty set and the empty map as {}.
      if (type.kind() == Kind.MAP && value.equals(Set.of())) {
        return Map.of();
      }
      if (type.kind() == Kind.SET && value.equals(Map.of())) {
        return Set.of();
      }
      throw Conversions.impossible(value, type);
    }
    if (type.kind() == Kind.VECTOR && elements.size() != type.dimensions()) {
      throw Failure.INVALID_DATA.because(
          "A " + type + " has " + type.dimensions() + " elements, not " + elements.size() + ".");
    }
    List<Object> converted =
        elements.stream()
            .map(element -> convert.apply(present(element, type), types.get(0)))
            .toList();
    if (type.kind() != Kind.SET) {
      return converted;
    }
    Set<Object> sorted = new TreeSet<>(ServerOrder.of(types.get(0)));
    sorted.addAll(converted);
    return Collections.unmodifiableSet(new LinkedHashSet<>(sorted));
  }

  private static List<?> fieldsOf(Object value, DataType type) {
    if (type.kind() == Kind.UDT && value instanceof Map<?, ?> named) {
      @Nullable Object[] fields = new Object[type.arguments().size()];
      named.forEach((name, field) -> fields[fieldIndex(String.valueOf(name), type)] = field);
      return Arrays.asList(fields);
    }
    Object parts = value instanceof Fields fields ? fields.values() : value;
    if (!(parts instanceof List<?> given)) {
      throw Conversions.impossible(value, type);
    }
    if (given.size() > type.arguments().size()) {
      throw Failure.INVALID_DATA.because(
          "The type "
              + type
              + " has "
              + type.arguments().size()
              + " fields, not "
              + given.size()
              + ".");
    }
    return given;
  }

  /** The field of exactly this name, or else of this name in lower case. */
  static int fieldIndex(String name, DataType type) {
    int exact = type.fieldNames().indexOf(name);
    int index = exact >= 0 ? exact : type.fieldNames().indexOf(name.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw Failure.INVALID_DATA.because(
          "The type "
              + type
              + " has no field "
              + ValueText.quoted(name)
              + ". Its fields are "
              + type.fieldNames()
              + ".");
    }
    return index;
  }

  static Object present(@Nullable Object element, DataType type) {
    if (element == null) {
      throw Failure.INVALID_DATA.because("A " + type + " cannot hold NULL.");
    }
    return element;
  }
}
