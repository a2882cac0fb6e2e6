package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.TableElements;
import dev.accordjdbc.internal.dialect.ddl.TableOptions;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.List;

/**
 * ADD PRIMARY KEY, as migration tools send it right after CREATE TABLE. Cassandra cannot change a
 * key, so an empty table is closed to writes, dropped and made again.
 */
final class PrimaryKeyAddition {
  private static final String CLOSED = ClusterCatalog.DRIVER_PREFIX + "primary_key_is_being_added";

  private final Schema schema;
  private final TableName name;

  PrimaryKeyAddition(Schema schema, TableName name) {
    this.schema = schema;
    this.name = name;
  }

  void add(TableElements.PrimaryKey key) {
    Table table = schema.table(name);
    if (!table.primaryKey().get(0).rules().hidden()) {
      throw Failure.ALREADY_EXISTS.because(name + " already has a primary key.");
    }
    for (String column : key.columns()) {
      DataType type = Schema.column(table, column).type();
      if (type.isMultiCell() || type.kind() == Kind.DURATION) {
        throw Failure.NOT_SUPPORTED.because(
            "A column of type " + type + " cannot be part of a primary key.");
      }
    }
    refuseRows();
    SqlRecord old =
        schema
            .record(name)
            .with(
                draft -> {
                  draft.removeConstraint(CLOSED);
                  schema.catalog().serverIndexes(name).stream()
                      .filter(
                          index ->
                              !ClusterCatalog.isDriverName(index.name())
                                  && table.column(index.target()) != null)
                      .forEach(
                          index ->
                              draft.indexes.add(
                                  new SqlRecord.DeclaredIndex(
                                      index.name(), List.of(index.target()))));
                });
    Table draft = Drafts.newTable(name, specs(table, false), key, table.storage());
    SqlRecord keyed =
        old.with(
            record -> {
              record.columns.removeIf(column -> column.rules().hidden());
              record.primaryKeyName = key.name();
              Drafts.recordKey(draft, record);
            });
    new ConstraintResolver(schema, draft, key.name()).resolve(keyed.constraints());
    TableOptions options = TableOptions.ofCreateTable(schema.catalog().describe(name));
    schema.orUndo(
        () -> {
          schema.edit(
              name,
              record -> {
                record.removeConstraint(CLOSED);
                record.constraints.add(new Constraint.Check(CLOSED, "1 = 0"));
              });
          new ExistingRows(schema, name).afterNotice();
          refuseRows();
          schema.run("DROP TABLE " + name.toCql());
          new ConstraintChanges(schema, name).dropClaims();
          create(draft, TableCreation.body(specs(table, false), key), options, keyed);
        },
        () -> {
          if (schema.find(name) == null) {
            TableElements.PrimaryKey hidden =
                new TableElements.PrimaryKey(null, table.definition().primaryKey(), 1);
            create(table, TableCreation.body(specs(table, true), hidden), options, old);
          } else {
            schema.edit(name, record -> record.removeConstraint(CLOSED));
          }
        });
  }

  private void create(Table shape, String body, TableOptions options, SqlRecord record) {
    if (ConstraintChanges.needClaims(shape, record.constraints())) {
      schema.run(Constraints.claimsDdl(name));
    }
    schema.create(name, false, body, options, record);
    new IndexChanges(schema).reconcile(name);
  }

  private static List<TableElements.ColumnSpec> specs(Table table, boolean withHiddenKey) {
    return table.columns().stream()
        .filter(column -> withHiddenKey || !column.rules().hidden())
        .map(
            column ->
                new TableElements.ColumnSpec(
                    column.name(), column.type(), column.rules(), null, null, ""))
        .toList();
  }

  private void refuseRows() {
    if (!new ExistingRows(schema, name).isEmpty()) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra cannot change a table's key, and "
              + name
              + " has rows. Add a UNIQUE constraint instead, or create a new table and copy the rows.");
    }
  }
}
