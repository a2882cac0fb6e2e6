package dev.accordjdbc.internal.exec.constraint;

import static java.util.stream.Collectors.toSet;

import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads that a constraint relies on, through the transaction's view. */
final class RowFinder {
  private final RowReader reader;

  RowFinder(RowReader reader) {
    this.reader = reader;
  }

  /** The rows that exist, by the identity of their keys. */
  Map<List<Object>, @Nullable Object[]> byKeys(
      Table table, Collection<List<Object>> keys, BitSet columns) {
    Map<List<Object>, @Nullable Object[]> found = new LinkedHashMap<>();
    if (!keys.isEmpty()) {
      for (@Nullable Object[] row : read(table, keyed(keys), columns, null, TableRead.NO_LIMIT)) {
        found.put(ColumnSet.identity(table.keyOf(row)), row);
      }
    }
    return found;
  }

  /**
   * Rows with any of the given values in the columns: by key where the columns hold the partition
   * key, else by an index, else by one scan.
   *
   * @param values as the columns store them
   * @param limit the most rows wanted
   */
  List<@Nullable Object[]> matching(
      ColumnSet by, Collection<List<Object>> values, BitSet columns, long limit) {
    Table table = by.table();
    if (values.isEmpty()) {
      return List.of();
    }
    Set<List<Object>> wanted = values.stream().map(ColumnSet::identity).collect(toSet());
    Predicate<@Nullable Object[]> filter = row -> wanted.contains(by.identityIn(row));
    List<Column> prefix = table.primaryKey().stream().takeWhile(by.columns()::contains).toList();
    if (prefix.size() >= table.partitionKey().size()) {
      return read(table, keyed(project(by, values, prefix)), columns, filter, limit);
    }
    Column indexed =
        by.columns().stream().filter(column -> isIndexed(table, column)).findFirst().orElse(null);
    if (indexed == null
        || !values.stream()
            .allMatch(value -> Index.holds(value.get(by.columns().indexOf(indexed))))) {
      return read(table, new Access.Scan(List.of()), columns, filter, limit);
    }
    ColumnSet one = new ColumnSet(table, List.of(indexed));
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (List<Object> value : distinct(project(by, values, one.columns()))) {
      if (rows.size() >= limit) {
        break;
      }
      List<Object> identity = ColumnSet.identity(value);
      Access scan = new Access.Scan(List.of(new Access.IndexCondition(indexed, "=", value.get(0))));
      rows.addAll(
          read(
              table,
              scan,
              columns,
              filter.and(row -> identity.equals(one.identityIn(row))),
              limit - rows.size()));
    }
    return rows;
  }

  /** The given columns' values out of each list of values for {@code from}. */
  static List<List<Object>> project(
      ColumnSet from, Collection<List<Object>> values, List<Column> to) {
    return values.stream()
        .map(value -> to.stream().map(column -> value.get(from.columns().indexOf(column))).toList())
        .toList();
  }

  private static boolean isIndexed(Table table, Column column) {
    return table.definition().indexes().stream()
        .anyMatch(i -> i.exact() && i.target().equals(column.name()));
  }

  private static Access keyed(Collection<List<Object>> keys) {
    return new Access.Keyed(distinct(keys).stream().map(Slice::of).toList(), false);
  }

  private static Collection<List<Object>> distinct(Collection<List<Object>> values) {
    Map<List<Object>, List<Object>> distinct = new LinkedHashMap<>();
    values.forEach(value -> distinct.putIfAbsent(ColumnSet.identity(value), value));
    return distinct.values();
  }

  private List<@Nullable Object[]> read(
      Table table,
      Access access,
      BitSet columns,
      @Nullable Predicate<@Nullable Object[]> filter,
      long limit) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    TableRead read =
        new TableRead(table, access, columns, filter, limit, TableRead.Purpose.CONSTRAINT, null);
    try (RowCursor cursor = reader.read(read)) {
      @Nullable Object[] row;
      while (rows.size() < limit && (row = cursor.next()) != null) {
        rows.add(row);
      }
    }
    return rows;
  }
}
