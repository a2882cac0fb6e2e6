package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A column, or one element or field of it, as an assignment or a condition names it. */
record Part(Column column, CqlWrite.Target target) {
  static Part of(Table table, CqlWrite.Target target) {
    Column column = table.column(target.column());
    if (column == null) {
      throw Failure.UNKNOWN_COLUMN.because(
          "Table " + table + " has no column " + target.column() + ".");
    }
    Kind kind = column.type().kind();
    if ((target.element() != null && !kind.isCollection())
        || (target.field() != null && kind != Kind.UDT)) {
      throw Failure.TYPE_MISMATCH.because(
          "Column " + column.name() + " is of type " + column.type() + ", which has no such part.");
    }
    return new Part(column, target);
  }

  DataType type() {
    DataType whole = column.type();
    if (target.field() != null) {
      return whole.arguments().get(fieldIndex());
    }
    return target.element() == null ? whole : whole.arguments().get(whole.arguments().size() - 1);
  }

  int fieldIndex() {
    return Terms.fieldIndex(column.type(), requireNonNull(target.field()));
  }

  /** A list's index, a map's key or a set's element. */
  Object key(Inputs inputs) {
    DataType whole = column.type();
    DataType type = whole.kind() == Kind.LIST ? DataType.INT : whole.arguments().get(0);
    return Terms.present(Terms.evaluate(requireNonNull(target.element()), type, inputs));
  }

  @Nullable Object valueIn(@Nullable Object[] row, Inputs inputs) {
    Object whole = row[column.index()];
    if (whole == null || target.isWhole()) {
      return whole;
    }
    if (whole instanceof Fields fields) {
      return fields.get(fieldIndex());
    }
    if (whole instanceof List<?> list) {
      int index = (Integer) key(inputs);
      return index >= 0 && index < list.size() ? list.get(index) : null;
    }
    if (whole instanceof Map<?, ?> map) {
      return sorted(map, column.type()).get(key(inputs));
    }
    throw Failure.TYPE_MISMATCH.because("A set's elements have no values. Use CONTAINS.");
  }

  /** A copy of a map in which keys are equal when the server holds them so. */
  static Map<Object, Object> sorted(Map<?, ?> map, DataType type) {
    Map<Object, Object> sorted = new TreeMap<>(ServerOrder.of(type.arguments().get(0)));
    sorted.putAll(map);
    return sorted;
  }
}
