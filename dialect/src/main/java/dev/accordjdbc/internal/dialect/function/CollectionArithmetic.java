package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CQL's + and - on lists, sets and maps. */
final class CollectionArithmetic {
  private CollectionArithmetic() {}

  static @Nullable Operation resolve(char operator, DataType left, DataType right) {
    DataType type = left.kind().isCollection() ? left : right;
    if (operator == '+') {
      return Conversions.areComparable(left, right) || isEmptyLiteral(right)
          ? new Operation(type, type, type, (a, b) -> plus(a, b, type))
          : null;
    }
    if (operator != '-') {
      return null;
    }
    DataType element = type.arguments().get(0);
    DataType removed = type.kind() == Kind.MAP ? DataType.of(Kind.SET, element) : type;
    return new Operation(type, removed, type, (a, b) -> minus(a, (Collection<?>) b, element));
  }

  static Object empty(DataType type) {
    return type.kind() == Kind.MAP ? Map.of() : List.of();
  }

  private static boolean isEmptyLiteral(DataType type) {
    return type.kind().isCollection() && type.arguments().get(0).kind() == Kind.UNKNOWN;
  }

  private static Object plus(Object a, Object b, DataType type) {
    if (a instanceof Map<?, ?> first) {
      // By value, since 1.0 and 1.00 are one key.
      Map<Object, Object> merged = new TreeMap<>(ServerOrder.of(type.arguments().get(0)));
      merged.putAll(first);
      merged.putAll((Map<?, ?>) b);
      return merged;
    }
    return Stream.concat(((Collection<?>) a).stream(), ((Collection<?>) b).stream()).toList();
  }

  private static Object minus(Object from, Collection<?> removed, DataType element) {
    Set<Object> gone = new TreeSet<>(ServerOrder.of(element));
    gone.addAll(removed);
    if (from instanceof Map<?, ?> map) {
      Map<Object, Object> rest = new LinkedHashMap<>(map);
      rest.keySet().removeIf(gone::contains);
      return rest;
    }
    return ((Collection<?>) from).stream().filter(value -> !gone.contains(value)).toList();
  }
}
