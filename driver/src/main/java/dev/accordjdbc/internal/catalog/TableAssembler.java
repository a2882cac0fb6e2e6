package dev.accordjdbc.internal.catalog;

import static dev.accordjdbc.internal.catalog.SchemaQueries.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Joins the server's rows about a table with its SQL record. The server's rows have the last word.
 */
final class TableAssembler {
  private final String keyspace;
  private final UserTypes types;
  private final Predicate<String> built;

  TableAssembler(String keyspace, UserTypes types, Predicate<String> built) {
    this.keyspace = keyspace;
    this.types = types;
    this.built = built;
  }

  StoredTable assemble(
      String tableName,
      Table.Sort sort,
      Row table,
      Storage storage,
      List<Row> columnRows,
      List<Row> indexRows) {
    TableName name = new TableName(keyspace, tableName);
    String comment = text(table, "comment");
    SqlRecord record = SqlRecord.plain(comment);
    DbException unreadable = null;
    if (sort == Table.Sort.TABLE) {
      try {
        record = RecordFormat.fromComment(name, comment);
      } catch (DbException e) {
        unreadable = e;
      }
    }
    SqlRecord.View view = record.view();
    List<Row> ordered =
        columnRows.stream()
            .sorted(
                Comparator.comparing(TableAssembler::role)
                    .thenComparing(row -> row.getInt("position")))
            .toList();
    List<Column> columns = view == null ? columns(ordered, record) : viewColumns(record);
    List<String> primaryKey =
        ordered.stream()
            .filter(row -> view == null && role(row).compareTo(Column.Role.CLUSTERING) <= 0)
            .map(row -> text(row, "column_name"))
            .toList();
    List<Index> serverIndexes =
        indexRows.stream().map(row -> ServerIndexes.read(row, columns, built)).toList();
    Table.Definition definition =
        new Table.Definition(
            name,
            sort == Table.Sort.VIRTUAL
                ? UUID.nameUUIDFromBytes(name.toCql().getBytes(UTF_8))
                : requireNonNull(table.getUuid("id")),
            sortOf(name, sort, record),
            columns,
            primaryKey,
            storage,
            ServerIndexes.asDeclared(serverIndexes, record),
            record.constraints(),
            record.remarks(),
            view == null ? null : view.sql());
    boolean building = !serverIndexes.stream().map(Index::name).allMatch(built);
    return new StoredTable(
        definition, record, serverIndexes, unreadable, storage.migrating() || building);
  }

  private static Table.Sort sortOf(TableName name, Table.Sort stored, SqlRecord record) {
    if (record.view() != null) {
      return Table.Sort.VIEW;
    }
    if (record.sequence() != null) {
      return Table.Sort.SEQUENCE;
    }
    return ClusterCatalog.isDriverName(name.name()) ? Table.Sort.INTERNAL : stored;
  }

  /** Declared columns come first, in their order, then any that CQL added. */
  private List<Column> columns(List<Row> rows, SqlRecord record) {
    Map<String, Row> remaining = new LinkedHashMap<>();
    rows.forEach(row -> remaining.put(text(row, "column_name"), row));
    List<Column> columns = new ArrayList<>();
    for (SqlRecord.DeclaredColumn declared : record.columns()) {
      Row row = remaining.remove(declared.name());
      if (row != null) {
        columns.add(toColumn(row, columns.size(), declared.rules()));
      }
    }
    remaining.values().forEach(row -> columns.add(toColumn(row, columns.size(), ColumnRules.NONE)));
    return List.copyOf(columns);
  }

  private Column toColumn(Row row, int index, ColumnRules rules) {
    return new Column(
        text(row, "column_name"),
        index,
        types.parse(text(row, "type")),
        role(row),
        text(row, "clustering_order").equalsIgnoreCase("desc"),
        rules);
  }

  private List<Column> viewColumns(SqlRecord record) {
    List<Column> columns = new ArrayList<>();
    for (SqlRecord.DeclaredColumn declared : record.columns()) {
      columns.add(
          new Column(
              declared.name(),
              columns.size(),
              viewType(declared.type()),
              Column.Role.REGULAR,
              false,
              declared.rules()));
    }
    return List.copyOf(columns);
  }

  /** A view may show a user-defined type of another keyspace, which only its query can resolve. */
  private DataType viewType(@Nullable String type) {
    try {
      return type == null ? DataType.UNKNOWN : types.parse(type);
    } catch (DbException e) {
      return DataType.UNKNOWN;
    }
  }

  private static Column.Role role(Row column) {
    return Column.Role.valueOf(text(column, "kind").toUpperCase(Locale.ROOT));
  }
}
