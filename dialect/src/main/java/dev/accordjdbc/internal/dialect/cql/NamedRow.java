package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that a CQL write names. If it is absent, it has only its key and any static values. A
 * partition's static values count as a row of their own, which is present if any is set.
 */
record NamedRow(@SuppressWarnings("ArrayRecordComponent") @Nullable Object[] row, boolean present) {
  /** An INSERT rounds its key as SQL does. In a WHERE clause, that would name another row. */
  static List<Object> storedKey(Table table, List<Object> key, CqlWrite.Verb verb) {
    List<Object> storedKey = new ArrayList<>(key.size());
    for (Object value : key) {
      Column column = table.primaryKey().get(storedKey.size());
      Object stored = requireNonNull(ColumnValues.fit(value, column));
      if (verb != CqlWrite.Verb.INSERT
          && !stored.equals(value)
          && Values.compare(stored, value) != 0) {
        throw Failure.INVALID_DATA.because(
            "No row of "
                + table
                + " can have this value of "
                + column.name()
                + ", which is not at the column's length or scale.");
      }
      storedKey.add(stored);
    }
    return List.copyOf(storedKey);
  }

  /** Takes a whole primary key, or a partition key alone. */
  static NamedRow read(
      Table table,
      List<Object> key,
      BitSet columns,
      TableRead.Purpose purpose,
      TableRead.@Nullable Guess guess,
      Context context) {
    boolean whole = key.size() == table.primaryKey().size();
    if (whole) {
      var found =
          context
              .reader()
              .first(new TableRead(table, Access.Keyed.of(key), columns, null, 1, purpose, guess));
      if (found != null) {
        return new NamedRow(found, true);
      }
    }
    @Nullable Object[] row = table.rowWithKey(key);
    BitSet statics = new BitSet();
    table.columns().stream()
        .filter(c -> c.role() == Column.Role.STATIC && (columns.get(c.index()) || !whole))
        .forEach(c -> statics.set(c.index()));
    Access partition = Access.Keyed.of(key.subList(0, table.partitionKey().size()));
    var neighbour =
        statics.isEmpty()
            ? null
            : context
                .reader()
                .first(new TableRead(table, partition, statics, null, 1, purpose, null));
    if (neighbour != null) {
      statics.stream().forEach(i -> row[i] = neighbour[i]);
    }
    return new NamedRow(row, !whole && statics.stream().anyMatch(i -> row[i] != null));
  }
}
