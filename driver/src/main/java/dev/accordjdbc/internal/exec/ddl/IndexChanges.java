package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.DriverNames;
import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * CREATE INDEX and DROP INDEX. A Cassandra index covers one column, and a column has at most one.
 * Any other index is kept in the table's record, and shares a server index on its first column with
 * the constraints that need one.
 */
final class IndexChanges {
  private final Schema schema;

  IndexChanges(Schema schema) {
    this.schema = schema;
  }

  void create(Ddl.CreateIndex statement) {
    Table table = schema.table(statement.table());
    List<String> columns = statement.columns();
    columns.forEach(column -> Schema.column(table, column));
    if (!schema.record(table.name()).isPlain()) {
      schema.lock(table.name());
    }
    String given = statement.name();
    boolean exists =
        given == null
            ? !statement.unique()
                && columns.size() == 1
                && hasOwnIndex(table.name(), columns.get(0))
            : isTaken(table.name(), given)
                && !schema.record(table.name()).unchecked().contains(given);
    if (exists && statement.ifNotExists()) {
      return;
    }
    if (exists && given != null) {
      throw Failure.ALREADY_EXISTS.because(
          table + " already has an index or constraint called " + given + ".");
    }
    String name =
        given != null
            ? given
            : FreeNames.first(table.name().name(), columns, "idx", n -> !isTaken(table.name(), n));
    Schema.refuseDriverName(name);
    if (statement.unique()) {
      new ConstraintChanges(schema, table.name())
          .add(List.of(new Constraint.Unique(name, columns, true)));
      return;
    }
    Column served = columnToIndex(table, columns);
    if (columns.size() == 1
        && served != null
        && !isIndexed(table.name(), served.name())
        && DriverNames.legal(name).equals(name)) {
      createOnServer(table, name, served, statement.ifNotExists());
    } else {
      schema.edit(
          table.name(), draft -> draft.indexes.add(new SqlRecord.DeclaredIndex(name, columns)));
      reconcile(table.name());
    }
  }

  void drop(Ddl.DropIndex statement) {
    String name = statement.name().name();
    TableName given = statement.table();
    List<TableName> owners =
        (given != null
                ? Stream.ofNullable(schema.find(given))
                : schema.catalog().tables(statement.name().keyspace()).stream())
            .filter(table -> hasIndex(table, name))
            .map(Table::name)
            .toList();
    if (owners.size() > 1) {
      throw Failure.NOT_SUPPORTED.because(
          "Each of "
              + owners
              + " has an index "
              + name
              + ". Write DROP INDEX "
              + name
              + " ON table.");
    }
    if (!owners.isEmpty()) {
      drop(owners.get(0), name);
      reconcile(owners.get(0));
    } else if (!statement.ifExists()) {
      throw Failure.UNKNOWN_OBJECT.because("There is no index " + name + ".");
    }
  }

  /** Drops the indexes that keep a column from being dropped. Its constraints are gone by now. */
  void dropAllOn(TableName table, String column) {
    for (SqlRecord.DeclaredIndex index : schema.record(table).indexes()) {
      if (index.columns().contains(column)) {
        drop(table, index.name());
      }
    }
    for (Index index : schema.catalog().serverIndexes(table)) {
      if (covers(index, column)) {
        dropOnServer(table, index.name());
      }
    }
    reconcile(table);
  }

  /** Creates and drops the driver's own server indexes until they are the ones that are needed. */
  void reconcile(TableName name) {
    Table table = schema.table(name);
    Set<Column> needed = new LinkedHashSet<>();
    Stream.concat(
            schema.record(name).indexes().stream().map(SqlRecord.DeclaredIndex::columns),
            table.definition().constraints().stream().map(Constraints::columnsOf))
        .flatMap(columns -> Stream.ofNullable(columnToIndex(table, columns)))
        .forEach(needed::add);
    for (Index index : schema.catalog().serverIndexes(name)) {
      if (ClusterCatalog.isDriverName(index.name())
          && needed.stream().noneMatch(column -> covers(index, column.name()))) {
        dropOnServer(name, index.name());
      }
    }
    for (Column column : needed) {
      if (!isIndexed(name, column.name())) {
        createHelper(table, column);
      }
    }
  }

  /** Lookups are right without it, only slower, so a refusal does not fail the statement. */
  private void createHelper(Table table, Column column) {
    try {
      createOnServer(
          table, DriverNames.of("index", table.name().name(), column.name()), column, true);
    } catch (DbException e) {
      if (e.failure() != Failure.NOT_SUPPORTED) {
        throw e;
      }
      schema
          .call()
          .warn(
              "Lookups by "
                  + table
                  + "."
                  + column.name()
                  + " will scan the table, since the server refused an index: "
                  + e.getMessage());
    }
  }

  /** Null where the partition key serves these columns, or no index can. */
  private static @Nullable Column columnToIndex(Table table, List<String> columns) {
    if (table.hasCounters()
        || table.partitionKey().stream().allMatch(key -> columns.contains(key.name()))) {
      return null;
    }
    return columns.stream()
        .flatMap(name -> Stream.ofNullable(table.column(name)))
        .findFirst()
        // A blob needs the older kind of index, which the server fails to build on an Accord table.
        .filter(column -> column.type().kind() != Kind.BLOB || !table.storage().isAccord())
        .orElse(null);
  }

  private void createOnServer(Table table, String name, Column column, boolean ifNotExists) {
    boolean attached = schema.catalog().majorVersion() >= 5 && column.type().kind() != Kind.BLOB;
    boolean whole = column.type().kind().isCollection() && column.type().frozen();
    schema.run(
        "CREATE "
            + (attached ? "CUSTOM " : "")
            + "INDEX "
            + (ifNotExists ? "IF NOT EXISTS " : "")
            + CqlText.name(name)
            + " ON "
            + table.name().toCql()
            + " ("
            + (whole ? "FULL(" + column.toCql() + ")" : column.toCql())
            + ")"
            + (attached ? " USING 'StorageAttachedIndex'" : ""));
    schema.catalog().awaitIndex(new TableName(table.name().keyspace(), name), schema.call());
  }

  private void drop(TableName table, String name) {
    if (schema.catalog().serverIndexes(table).stream()
        .anyMatch(index -> index.name().equals(name))) {
      dropOnServer(table, name);
    } else if (schema.record(table).indexes().stream()
        .anyMatch(index -> index.name().equals(name))) {
      schema.edit(table, draft -> draft.indexes.removeIf(index -> index.name().equals(name)));
    } else {
      new ConstraintChanges(schema, table).drop(name, false, false);
    }
  }

  private void dropOnServer(TableName table, String name) {
    schema.run("DROP INDEX IF EXISTS " + new TableName(table.keyspace(), name).toCql());
  }

  private boolean isTaken(TableName table, String name) {
    return hasIndex(schema.table(table), name);
  }

  private static boolean hasIndex(Table table, String name) {
    return table.definition().indexes().stream().anyMatch(index -> index.name().equals(name))
        || table.definition().constraints().stream()
            .anyMatch(c -> c instanceof Constraint.Unique && c.name().equals(name));
  }

  private boolean isIndexed(TableName table, String column) {
    return schema.catalog().serverIndexes(table).stream()
        .anyMatch(
            index -> covers(index, column) && !index.target().matches("(?s)(keys|entries)\\(.*"));
  }

  private boolean hasOwnIndex(TableName table, String column) {
    return isIndexed(table, column)
        || schema.record(table).indexes().stream()
            .anyMatch(index -> index.columns().equals(List.of(column)));
  }

  /** Whether a server index is on the column or on a part of it. */
  private static boolean covers(Index index, String column) {
    String target = index.target();
    return target.equals(column)
        || target.endsWith("(" + column + ")")
        || target.endsWith("(" + CqlText.name(column) + ")");
  }
}
