package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One part of an IF clause, judged as the server judges it: NULL equals NULL, and differs from all
 * else.
 */
record Condition(Part part, String operator, Term operand) {
  static Condition of(Table table, CqlWrite.Relation relation) {
    Part part = Part.of(table, relation.target());
    if (part.column().isKey()) {
      throw Failure.SYNTAX.because(
          "IF cannot test the key column " + part.column().name() + ". Put it in WHERE.");
    }
    return new Condition(part, relation.operator(), relation.value());
  }

  boolean isEquality() {
    return operator.equals("=") && part.target().isWhole();
  }

  boolean holds(@Nullable Object[] row, Inputs inputs) {
    Object actual = part.valueIn(row, inputs);
    DataType type = part.type();
    return switch (operator) {
      case "=" -> equal(actual, expected(inputs), type);
      case "!=", "<>" -> !equal(actual, expected(inputs), type);
      case "in" ->
          Keys.choices(operand, type, inputs).stream()
              .anyMatch(choice -> equal(actual, stored(choice), type));
      case "contains", "contains key" -> contains(actual, type, inputs);
      default -> inOrder(actual, expected(inputs), type);
    };
  }

  @Nullable Object expected(Inputs inputs) {
    return stored(Terms.evaluate(operand, part.type(), inputs));
  }

  /** The server cannot tell an empty collection from NULL unless it is frozen. */
  private @Nullable Object stored(@Nullable Object value) {
    return part.target().isWhole() && part.type().isMultiCell()
        ? ColumnValues.fit(value, part.column())
        : value;
  }

  private static boolean equal(@Nullable Object a, @Nullable Object b, DataType type) {
    return (a == null || b == null)
        ? a == null && b == null
        : ServerOrder.of(type).compare(a, b) == 0;
  }

  private boolean inOrder(@Nullable Object actual, @Nullable Object bound, DataType type) {
    if (bound == null) {
      throw Failure.INVALID_DATA.because(
          "IF cannot compare " + part.column().name() + " with NULL by " + operator + ".");
    }
    if (actual == null) {
      return false;
    }
    int order = ServerOrder.of(type).compare(actual, bound);
    return order == 0 ? operator.endsWith("=") : operator.startsWith(order < 0 ? "<" : ">");
  }

  private boolean contains(@Nullable Object actual, DataType type, Inputs inputs) {
    boolean byKey = operator.equals("contains key");
    if (byKey ? type.kind() != Kind.MAP : !type.kind().isCollection()) {
      throw Failure.TYPE_MISMATCH.because(
          operator.toUpperCase(Locale.ROOT) + " cannot look into a value of type " + type + ".");
    }
    DataType elementType = type.arguments().get(byKey ? 0 : type.arguments().size() - 1);
    Object wanted = Terms.present(Terms.evaluate(operand, elementType, inputs));
    Collection<?> elements =
        actual instanceof Map<?, ?> map
            ? (byKey ? map.keySet() : map.values())
            : (Collection<?>) actual;
    return elements != null
        && elements.stream().anyMatch(element -> equal(element, wanted, elementType));
  }
}
