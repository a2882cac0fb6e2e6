package dev.accordjdbc.conformance.history;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.conformance.workload.Backend;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Lists of numbers in SQL. Some are one row of text, which tests values and absent rows. On Accord
 * the others have a row for each element, which tests ranges.
 */
final class ListTable {
  /** A list, and the group whose lists may share a transaction. */
  record ListId(long group, long id) {}

  private static final String WHERE_LIST = " WHERE p = ? AND k = ?";
  private static final String WHERE_TEXT = WHERE_LIST + " AND pos = 0";

  private final Backend backend;
  private final String table;
  private final Set<Long> partitions = ConcurrentHashMap.newKeySet();

  ListTable(Backend backend, Connection connection, String name) throws SQLException {
    this.backend = backend;
    this.table = connection.getSchema() + "." + name;
    execute(
        connection,
        "CREATE TABLE "
            + table
            + " (p BIGINT, k BIGINT, pos INT, items TEXT, PRIMARY KEY (p, k, pos))");
  }

  boolean isOneRow(ListId key) {
    return backend == Backend.LWT || key.id % 3 != 2;
  }

  List<Long> read(Connection connection, ListId key) throws SQLException {
    String sql = "SELECT items FROM " + table + (isOneRow(key) ? WHERE_TEXT : WHERE_LIST);
    return column(connection, sql, partition(key), key.id).stream()
        .flatMap(items -> parse((String) items).stream())
        .toList();
  }

  /** Appends to the list as the application has just read it. */
  void appendAfter(Connection connection, ListId key, List<Long> seen, long element)
      throws SQLException {
    if (seen.isEmpty() || !isOneRow(key)) {
      insert(connection, key, seen.size(), element);
    } else {
      String items = seen.stream().map(old -> old + " ").collect(joining()) + element + " ";
      update(
          connection,
          "UPDATE " + table + " SET items = ?" + WHERE_TEXT,
          items,
          partition(key),
          key.id);
    }
  }

  /** Appends without seeing the elements, which lets the driver replay the statement. */
  void append(Connection connection, ListId key, long element) throws SQLException {
    if (isOneRow(key)) {
      String sql = "UPDATE " + table + " SET items = items || ?" + WHERE_TEXT;
      if (update(connection, sql, element + " ", partition(key), key.id) == 0) {
        insert(connection, key, 0, element);
      }
    } else {
      String sql = "SELECT pos FROM " + table + WHERE_LIST + " ORDER BY pos DESC LIMIT 1";
      List<Object> last = column(connection, sql, partition(key), key.id);
      insert(connection, key, last.isEmpty() ? 0 : (Integer) last.get(0) + 1, element);
    }
  }

  Map<Long, List<Long>> settledLists(CqlSession cql) {
    Map<Long, List<Long>> lists = new HashMap<>();
    for (long partition : partitions) {
      for (Row row : Backend.settledRows(cql, table, partition)) {
        lists
            .computeIfAbsent(row.getLong("k"), key -> new ArrayList<>())
            .addAll(parse(row.getString("items")));
      }
    }
    return lists;
  }

  private void insert(Connection connection, ListId key, int position, long element)
      throws SQLException {
    partitions.add(partition(key));
    update(
        connection,
        "INSERT INTO " + table + " (p, k, pos, items) VALUES (?, ?, ?, ?)",
        partition(key),
        key.id,
        position,
        element + " ");
  }

  private long partition(ListId key) {
    return backend.partition(key.group, key.id);
  }

  private static List<Long> parse(String items) {
    return Stream.of(items.strip().split(" ", -1)).map(Long::valueOf).toList();
  }
}
