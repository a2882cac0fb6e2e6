package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows of one partition that a transaction knows of, in the table's order. */
final class Partition {
  /** Java's equality of key values is equality of their bytes, as it is for the server. */
  record Id(Table table, List<Object> key) {
    static Id of(Table table, List<Object> rowKey) {
      int size = table.partitionKey().size();
      return new Id(table, rowKey.size() == size ? rowKey : rowKey.subList(0, size));
    }
  }

  final Table table;
  final List<Object> key;

  /** The static values; in a table without clustering, the one row. */
  private @Nullable RowState whole;

  private @Nullable NavigableMap<List<Object>, RowState> rows;

  /** Those of the rows that have a pending write. */
  private @Nullable NavigableMap<List<Object>, RowState> written;

  Partition(Id id) {
    table = id.table();
    key = id.key();
  }

  /** Orders whole primary keys of one partition as the table stores them. */
  static Comparator<List<Object>> order(Table table) {
    Comparator<List<Object>> order = Comparator.comparingInt(List::size);
    for (int i = table.partitionKey().size(); i < table.primaryKey().size(); i++) {
      int position = i;
      Column column = table.primaryKey().get(i);
      Comparator<Object> values = ServerOrder.of(column.type());
      order =
          order.thenComparing(
              key -> key.get(position), column.descending() ? values.reversed() : values);
    }
    return order;
  }

  @Nullable RowState find(List<Object> rowKey) {
    if (rowKey.size() == key.size()) {
      return whole;
    }
    return rows == null ? null : rows.get(rowKey);
  }

  void add(RowState state) {
    if (state.key.size() == key.size()) {
      whole = state;
      return;
    }
    if (rows == null) {
      rows = new TreeMap<>(order(table));
    }
    rows.put(state.key, state);
  }

  /** Notes that a row has got its first pending write, or lost its last. */
  void writeChanged(RowState state) {
    if (state == whole) {
      return;
    }
    if (written == null) {
      written = new TreeMap<>(order(table));
    }
    if (state.write == null) {
      written.remove(state.key);
    } else {
      written.put(state.key, state);
    }
  }

  /** The rows with a pending write, in a table with clustering. */
  Collection<RowState> writtenRows() {
    return written == null ? List.of() : written.values();
  }
}
