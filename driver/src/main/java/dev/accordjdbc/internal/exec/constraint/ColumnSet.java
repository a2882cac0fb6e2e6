package dev.accordjdbc.internal.exec.constraint;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.access.StoredValues;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ValueText;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The columns of a constraint or key, in its order. */
record ColumnSet(Table table, List<Column> columns) {
  static ColumnSet of(Table table, List<String> names) {
    List<Column> columns = new ArrayList<>(names.size());
    for (String name : names) {
      Column column = table.column(name);
      if (column == null) {
        throw Failure.UNKNOWN_COLUMN.because(
            "A constraint needs the column "
                + name
                + " of "
                + table
                + ", which was removed by CQL. Drop the constraint.");
      }
      columns.add(column);
    }
    return new ColumnSet(table, columns);
  }

  static ColumnSet keyOf(Table table) {
    return new ColumnSet(table, table.primaryKey());
  }

  /** A map key that is equal exactly where the values are equal in SQL. */
  static List<Object> identity(List<Object> values) {
    return values.stream().map(Values::hashKey).toList();
  }

  BitSet indexes() {
    BitSet indexes = new BitSet();
    columns.forEach(column -> indexes.set(column.index()));
    return indexes;
  }

  /** Null if there is no row or any value is NULL, which exempts a row from the constraint. */
  @Nullable List<Object> valuesIn(@Nullable Object @Nullable [] row) {
    if (row == null) {
      return null;
    }
    List<Object> values = new ArrayList<>(columns.size());
    for (Column column : columns) {
      Object value = row[column.index()];
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return values;
  }

  @Nullable List<Object> identityIn(@Nullable Object @Nullable [] row) {
    List<Object> values = valuesIn(row);
    return values == null ? null : identity(values);
  }

  boolean same(@Nullable Object @Nullable [] one, @Nullable Object @Nullable [] other) {
    return Objects.equals(identityIn(one), identityIn(other));
  }

  /** Values of other columns as these would store them, or null if they could not. */
  @Nullable List<Object> asStored(List<Object> values) {
    List<Object> stored = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      Object value = StoredValues.equalTo(values.get(i), columns.get(i));
      if (value == null) {
        return null;
      }
      stored.add(value);
    }
    return stored;
  }

  /** For messages: {@code (a, b) = (1, x)}. */
  String describe(List<Object> values) {
    StringJoiner names = new StringJoiner(", ", "(", ")");
    StringJoiner texts = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < values.size(); i++) {
      names.add(columns.get(i).name());
      String text = ValueText.format(values.get(i), columns.get(i).type());
      texts.add(text.length() > 100 ? text.substring(0, 100) + "..." : text);
    }
    return names + " = " + texts;
  }
}
