package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BOOLEAN;
import static dev.accordjdbc.internal.dialect.type.DataType.INT;
import static dev.accordjdbc.internal.dialect.type.DataType.TEXT;
import static dev.accordjdbc.internal.dialect.type.DataType.UNKNOWN;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.function.ScalarFunction.Trait;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions of values of any type, of collections, and of the session. */
final class GeneralFunctions {
  private GeneralFunctions() {}

  static void addTo(Library library) {
    library.define("current_user session_user user").returns(TEXT, a -> a.context().user());
    library.add("nullif", GeneralFunctions::nullIf);
    library.add("greatest", call -> extreme(call, true));
    library.add("least", call -> extreme(call, false));
    library.add(
        "cardinality",
        call ->
            call.count() != 1 || !hasElements(call.type(0))
                ? null
                : new ScalarFunction(
                    call.types(),
                    INT,
                    a ->
                        a.get(0) instanceof Map<?, ?> map
                            ? map.size()
                            : ((Collection<?>) a.get(0)).size()));
    library.add("||", GeneralFunctions::concatenation);
    library.add("array_length", GeneralFunctions::length);
    library.add("array_contains", GeneralFunctions::contains);
    library.add("subscript", GeneralFunctions::subscript);
    library.add(
        "array_to_string",
        call ->
            call.count() != 2 || !hasElements(call.type(0))
                ? null
                : new ScalarFunction(
                    List.of(call.type(0), TEXT),
                    TEXT,
                    a ->
                        TextFunctions.join(
                            a.text(1),
                            elements(a.get(0))
                                .map(element -> Conversions.convert(element, TEXT)))));
    library
        .define("string_to_array", TEXT, TEXT)
        .returns(
            DataType.of(Kind.LIST, TEXT).freeze(),
            a -> a.text(0).isEmpty() ? List.of() : TextFunctions.split(a.text(0), a.text(1)));
  }

  private static @Nullable ScalarFunction nullIf(Library.CallSite call) {
    if (call.count() != 2) {
      return null;
    }
    DataType common = Conversions.common(call.type(0), call.type(1));
    DataType first = call.type(0).equals(UNKNOWN) ? common : call.type(0);
    DataType second = call.type(1).equals(UNKNOWN) ? common : call.type(1);
    return new ScalarFunction(
        List.of(first, second),
        first,
        a ->
            a.nullable(0) == null
                    || (a.nullable(1) != null && Values.compare(a.get(0), a.get(1)) == 0)
                ? null
                : a.get(0),
        Trait.SEES_NULL);
  }

  /** NULLs are passed over, as in PostgreSQL. */
  private static @Nullable ScalarFunction extreme(Library.CallSite call, boolean greatest) {
    DataType type = call.types().stream().reduce(UNKNOWN, Conversions::common);
    Comparator<Object> order = greatest ? Values.order(type) : Values.order(type).reversed();
    return call.count() == 0
        ? null
        : new ScalarFunction(
            call.types().stream().map(given -> given.equals(UNKNOWN) ? type : given).toList(),
            type,
            a ->
                a.present(0).map(value -> Conversions.convert(value, type)).max(order).orElse(null),
            Trait.SEES_NULL);
  }

  /** As in PostgreSQL, an empty array has no dimension and so no length. */
  private static @Nullable ScalarFunction length(Library.CallSite call) {
    if (call.count() != 2 || !hasElements(call.type(0))) {
      return null;
    }
    return new ScalarFunction(
        List.of(call.type(0), INT),
        INT,
        a -> {
          if (a.integer(1) != 1) {
            throw Failure.INVALID_ARGUMENT.because(
                "An array has one dimension, so array_length takes 1.");
          }
          long count = elements(a.get(0)).count();
          return count == 0 ? null : count;
        });
  }

  /** Without this form, arrays would be joined as their texts. As in PostgreSQL, NULL is empty. */
  private static @Nullable ScalarFunction concatenation(Library.CallSite call) {
    if (call.count() != 2 || call.types().stream().noneMatch(type -> type.kind() == Kind.LIST)) {
      return null;
    }
    if (!call.types().stream().allMatch(type -> type.kind() == Kind.LIST || type.equals(UNKNOWN))) {
      throw Failure.TYPE_MISMATCH.because(
          "|| joins an array only to another. Put the value in ARRAY[...], or CAST the array to text.");
    }
    DataType type = Conversions.common(call.type(0), call.type(1));
    return new ScalarFunction(
        List.of(type, type),
        type,
        a -> a.present(0).findAny().isEmpty() ? null : joined(a.present(0)),
        Trait.SEES_NULL);
  }

  private static List<?> joined(Stream<Object> lists) {
    List<?> joined = lists.flatMap(GeneralFunctions::elements).toList();
    TextFunctions.checkLength(joined.size());
    return joined;
  }

  private static @Nullable ScalarFunction contains(Library.CallSite call) {
    if (call.count() != 2 || !hasElements(call.type(0))) {
      return null;
    }
    List<DataType> parts = call.type(0).arguments();
    DataType sought = Conversions.common(parts.get(parts.size() - 1), call.type(1));
    return new ScalarFunction(
        List.of(call.type(0), sought),
        BOOLEAN,
        a -> elements(a.get(0)).anyMatch(element -> Values.compare(element, a.get(1)) == 0));
  }

  /** A map's value by key, or a list's element by its place from 0, as in CQL. */
  private static @Nullable ScalarFunction subscript(Library.CallSite call) {
    if (call.count() != 2 || !hasElements(call.type(0)) || call.type(0).kind() == Kind.SET) {
      return null;
    }
    DataType type = call.type(0);
    if (type.kind() == Kind.MAP) {
      return new ScalarFunction(
          List.of(type, type.arguments().get(0)),
          type.arguments().get(1),
          a ->
              ((Map<?, ?>) a.get(0))
                  .entrySet().stream()
                      .filter(entry -> Values.compare(entry.getKey(), a.get(1)) == 0)
                      .findFirst()
                      .map(Map.Entry::getValue)
                      .orElse(null));
    }
    return new ScalarFunction(
        List.of(type, INT),
        type.arguments().get(0),
        a -> {
          List<?> list = (List<?>) a.get(0);
          return a.integer(1) >= 0 && a.integer(1) < list.size() ? list.get(a.integer(1)) : null;
        });
  }

  private static boolean hasElements(DataType type) {
    return type.kind().isCollection() || type.kind() == Kind.VECTOR;
  }

  private static Stream<?> elements(Object collection) {
    return (collection instanceof Map<?, ?> map ? map.values() : (Collection<?>) collection)
        .stream();
  }
}
