package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.function.Arithmetic;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One assignment, worked out on a column's value as the server would on its cells. */
record Edit(Part part, CqlWrite.Operator operator, Term operand) {
  static Edit of(Table table, CqlWrite.Assignment assignment) {
    Edit edit =
        new Edit(Part.of(table, assignment.target()), assignment.operator(), assignment.value());
    DataType type = edit.column().type();
    boolean arithmetic =
        type.kind().isNumber() || (type.kind().isText() && edit.operator == CqlWrite.Operator.ADD);
    boolean possible =
        switch (edit.operator) {
          case SET -> assignment.target().isWhole() || type.isMultiCell();
          case PREPEND -> type.kind() == Kind.LIST && type.isMultiCell();
          case ADD, REMOVE ->
              assignment.target().isWhole()
                  && (arithmetic || (type.isMultiCell() && type.kind().isCollection()));
        };
    if (!possible) {
      throw Failure.TYPE_MISMATCH.because(
          "Column "
              + edit.column().name()
              + " is of type "
              + type
              + ", which cannot be changed in that way. Assign a whole value.");
    }
    return edit;
  }

  Column column() {
    return part.column();
  }

  boolean replacesColumn() {
    return operator == CqlWrite.Operator.SET && part.target().isWhole();
  }

  /** On the server a removal wins over an addition by the same statement. */
  boolean removes(Inputs inputs) {
    return operator == CqlWrite.Operator.REMOVE
        || (operator == CqlWrite.Operator.SET && value(inputs) == null);
  }

  @Nullable Object value(Inputs inputs) {
    DataType type = part.type();
    boolean keys = operator == CqlWrite.Operator.REMOVE && type.kind() == Kind.MAP;
    return Terms.evaluate(
        operand, keys ? DataType.of(Kind.SET, type.arguments().get(0)) : type, inputs);
  }

  /** The column's new value, which has yet to be made to fit. */
  @Nullable Object apply(@Nullable Object old, Inputs inputs) {
    Object value = value(inputs);
    if (replacesColumn()) {
      return value;
    }
    if (operator != CqlWrite.Operator.SET && value == null) {
      return old;
    }
    return switch (column().type().kind()) {
      case LIST ->
          list(old == null ? new ArrayList<>() : new ArrayList<>((List<?>) old), value, inputs);
      case SET -> set(old == null ? Set.of() : (Set<?>) old, value, inputs);
      case MAP ->
          map(
              Part.sorted(old == null ? Map.of() : (Map<?, ?>) old, column().type()),
              value,
              inputs);
      case UDT -> fields((Fields) old, value);
      default -> old == null ? null : scalar(old, requireNonNull(value));
    };
  }

  private List<Object> list(List<Object> list, @Nullable Object value, Inputs inputs) {
    switch (operator) {
      case ADD -> list.addAll(elements(value));
      case PREPEND -> list.addAll(0, elements(value));
      case REMOVE -> list.removeIf(sorted(elements(value))::contains);
      case SET -> {
        int index = (Integer) part.key(inputs);
        if (index < 0 || index >= list.size()) {
          throw Failure.INVALID_DATA.because(
              "The list "
                  + column().name()
                  + " has "
                  + list.size()
                  + " elements, and none at index "
                  + index
                  + ".");
        }
        if (value == null) {
          list.remove(index);
        } else {
          list.set(index, value);
        }
      }
    }
    return list;
  }

  private Set<Object> set(Set<?> old, @Nullable Object value, Inputs inputs) {
    Set<Object> set = sorted(old);
    if (operator == CqlWrite.Operator.ADD) {
      set.addAll(elements(value));
    } else if (operator == CqlWrite.Operator.REMOVE) {
      elements(value).forEach(set::remove);
    } else if (value == null) {
      set.remove(part.key(inputs));
    } else {
      throw Failure.TYPE_MISMATCH.because("A set's elements have no values. Add to it with +.");
    }
    return set;
  }

  private Map<Object, Object> map(Map<Object, Object> map, @Nullable Object value, Inputs inputs) {
    if (operator == CqlWrite.Operator.ADD) {
      map.putAll((Map<?, ?>) requireNonNull(value));
    } else if (operator == CqlWrite.Operator.REMOVE) {
      elements(value).forEach(map::remove);
    } else if (value == null) {
      map.remove(part.key(inputs));
    } else {
      map.put(part.key(inputs), value);
    }
    return map;
  }

  private Fields fields(@Nullable Fields old, @Nullable Object value) {
    @Nullable Object[] fields = new Object[column().type().arguments().size()];
    for (int i = 0; old != null && i < fields.length; i++) {
      fields[i] = old.get(i);
    }
    fields[part.fieldIndex()] = value;
    return Fields.of(fields);
  }

  private Object scalar(Object old, Object value) {
    if (old instanceof String text) {
      return text + value;
    }
    DataType type = column().type();
    return requireNonNull(
        Arithmetic.resolve(operator == CqlWrite.Operator.ADD ? '+' : '-', type, type)
            .apply(old, value));
  }

  private static Collection<?> elements(@Nullable Object collection) {
    return (Collection<?>) requireNonNull(collection);
  }

  private Set<Object> sorted(Collection<?> elements) {
    Set<Object> sorted = new TreeSet<>(ServerOrder.of(column().type().arguments().get(0)));
    sorted.addAll(elements);
    return sorted;
  }
}
