package dev.accordjdbc.internal.exec.ddl;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.ddl.TableElements;
import dev.accordjdbc.internal.dialect.dml.RowRules;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE ADD COLUMN, which gives the existing rows their default. */
final class ColumnAddition {
  private final Schema schema;
  private final TableName name;

  ColumnAddition(Schema schema, TableName name) {
    this.schema = schema;
    this.name = name;
  }

  void add(TableElements elements, boolean ifNotExists) {
    boolean recorded = !elements.onlyCql() || !schema.record(name).isPlain();
    if (recorded) {
      schema.lock(name);
    }
    Table table = schema.table(name);
    SequenceChanges sequences = new SequenceChanges(schema);
    List<TableElements.ColumnSpec> columns =
        sequences.nameIdentities(name, missing(table, elements.columns(), ifNotExists));
    if (columns.isEmpty()) {
      return;
    }
    Table draft = Drafts.plus(table, columns);
    refuseUnsound(draft, columns, elements.constraints());
    String cql =
        "ALTER TABLE "
            + name.toCql()
            + " ADD "
            + columns.stream()
                .map(TableElements.ColumnSpec::toCql)
                .collect(joining(", ", "(", ")"));
    if (!recorded) {
      schema.run(cql);
      return;
    }
    ColumnChanges changes = new ColumnChanges(schema, name);
    schema.orUndo(
        () -> {
          sequences.createIdentities(columns);
          // The rules come first, so that the column is never without them.
          schema.editColumns(
              name,
              record ->
                  columns.forEach(column -> record.columns.add(TableCreation.declared(column))));
          schema.run(cql);
          fillExistingRows(columns);
          if (!elements.constraints().isEmpty()) {
            new ConstraintChanges(schema, name).add(elements.constraints());
          }
        },
        () -> columns.forEach(column -> changes.remove(column.name(), column.rules(), "")));
  }

  private List<TableElements.ColumnSpec> missing(
      Table table, List<TableElements.ColumnSpec> columns, boolean ifNotExists) {
    for (TableElements.ColumnSpec column : columns) {
      if (!ifNotExists && table.column(column.name()) != null) {
        throw Failure.ALREADY_EXISTS.because(name + " already has a column " + column.name() + ".");
      }
    }
    return columns.stream().filter(column -> table.column(column.name()) == null).toList();
  }

  /** Cassandra remembers the type of a dropped column, so all that can be is checked beforehand. */
  private void refuseUnsound(
      Table draft, List<TableElements.ColumnSpec> columns, List<Constraint> constraints) {
    RuleChecks.validate(
        schema, draft, columns.stream().map(TableElements.ColumnSpec::name).toList());
    new ConstraintChanges(schema, name).resolve(draft, constraints);
    new Views(schema).dropBrokenBy(draft, false, "The order of the columns of " + name);
    for (TableElements.ColumnSpec column : columns) {
      if (column.rules().notNull()
          && !hasDefault(column.rules())
          && !new ExistingRows(schema, name).isEmpty()) {
        throw Failure.NOT_NULL.because(
            name
                + " has rows, in which the new NOT NULL column "
                + column.name()
                + " would be NULL. Give it a DEFAULT.");
      }
    }
  }

  private void fillExistingRows(List<TableElements.ColumnSpec> added) {
    Table table = schema.table(name);
    List<Column> columns =
        added.stream()
            .filter(column -> column.rules().notNull() || hasDefault(column.rules()))
            .map(column -> Schema.column(table, column.name()))
            .toList();
    if (columns.isEmpty()) {
      return;
    }
    BitSet read = new BitSet();
    columns.forEach(column -> read.set(column.index()));
    RowRules rules = new RowRules(table);
    new ExistingRows(schema, name)
        .afterNotice()
        .change(
            (keys, context) -> {
              List<@Nullable Object[]> rows = new ArrayList<>();
              try (RowCursor cursor =
                  context.reader().read(TableRead.ofKeys(table, keys, read, null))) {
                for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
                  rows.add(row);
                }
              }
              rows.forEach(row -> fill(table, row, columns, rules, context));
            });
  }

  private static void fill(
      Table table, @Nullable Object[] row, List<Column> columns, RowRules rules, Context context) {
    BitSet changed = new BitSet();
    for (Column column : columns) {
      if (row[column.index()] == null) {
        row[column.index()] = rules.defaultValue(column, context);
        changed.set(column.index(), row[column.index()] != null);
        if (column.rules().notNull()) {
          ColumnRuleChanges.requireValue(table, column, row);
        }
      }
    }
    if (!changed.isEmpty()) {
      context.writer().update(table, row, changed);
    }
  }

  private static boolean hasDefault(ColumnRules rules) {
    return rules.identity() != null
        || (rules.defaultSql() != null && !rules.defaultSql().equalsIgnoreCase("null"));
  }
}
