package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Alteration;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.exec.constraint.Constraints;

/** Renames and drops the columns of one table. */
final class ColumnChanges {
  static final String BY_COPY =
      " Add a new column, copy the values with UPDATE, and drop the old one.";

  private final Schema schema;
  private final TableName name;

  ColumnChanges(Schema schema, TableName name) {
    this.schema = schema;
    this.name = name;
  }

  void rename(Alteration.RenameColumn rename) {
    Table table = schema.table(name);
    if (rename.ifExists() && table.column(rename.from()) == null) {
      return;
    }
    Column column = Schema.column(table, rename.from());
    if (!column.isKey()) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra can rename only primary key columns, and "
              + rename.from()
              + " is not one."
              + BY_COPY);
    }
    if (table.column(rename.to()) != null) {
      throw Failure.ALREADY_EXISTS.because(name + " already has a column " + rename.to() + ".");
    }
    String what = "The name of " + name + "." + rename.from();
    boolean named =
        table.definition().constraints().stream()
                .anyMatch(constraint -> mentions(constraint, rename.from()))
            || schema.record(name).indexes().stream()
                .anyMatch(index -> index.columns().contains(rename.from()))
            || schema.catalog().referencing(name).stream()
                .anyMatch(r -> r.key().parentColumns().contains(rename.from()));
    if (named) {
      throw Failure.DEPENDED_ON.because(
          what
              + " is used by a constraint or an index. Drop that first, and add it again afterwards.");
    }
    new Views(schema)
        .dropBrokenBy(Drafts.replacing(table, column, rename.to(), column.rules()), false, what);
    String cql =
        "ALTER TABLE "
            + name.toCql()
            + " RENAME "
            + column.toCql()
            + " TO "
            + CqlText.name(rename.to());
    SqlRecord.DeclaredColumn declared = schema.record(name).column(rename.from());
    if (declared == null) {
      schema.run(cql);
      return;
    }
    // The record holds both names for a moment, so that the column is never without its rules.
    schema.editColumns(
        name,
        draft ->
            draft.columns.add(
                column.index(),
                new SqlRecord.DeclaredColumn(
                    rename.to(), declared.rules(), null, declared.remarks())));
    schema.orUndo(() -> schema.run(cql), this::forgetMissingColumns);
    forgetMissingColumns();
  }

  void drop(Alteration.DropColumn drop) {
    Table table = schema.table(name);
    String columnName = drop.column();
    if (drop.ifExists() && table.column(columnName) == null) {
      return;
    }
    Column column = Schema.column(table, columnName);
    if (column.isKey()) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra cannot drop "
              + name
              + "."
              + columnName
              + ", which is part of the primary key.");
    }
    String what = "The column " + name + "." + columnName;
    ConstraintChanges constraints = new ConstraintChanges(schema, name);
    new Views(schema).dropBrokenBy(Drafts.without(table, columnName), drop.cascade(), what);
    constraints.dropReferences(
        reference -> reference.key().parentColumns().contains(columnName), drop.cascade(), what);
    for (Constraint constraint : schema.table(name).definition().constraints()) {
      if (mentions(constraint, columnName)) {
        constraints.drop(constraint.name(), true, false);
      }
    }
    new IndexChanges(schema).dropAllOn(name, columnName);
    remove(columnName, column.rules(), drop.cqlSuffix());
  }

  /** Removes whatever there is of a column that nothing depends on. */
  void remove(String column, ColumnRules rules, String cqlSuffix) {
    if (schema.table(name).column(column) != null) {
      schema.run("ALTER TABLE " + name.toCql() + " DROP " + CqlText.name(column) + cqlSuffix);
    }
    if (schema.record(name).column(column) != null) {
      forgetMissingColumns();
    }
    new SequenceChanges(schema).dropIdentity(rules);
  }

  private void forgetMissingColumns() {
    schema.editColumns(name, draft -> {});
  }

  private static boolean mentions(Constraint constraint, String column) {
    if (constraint instanceof Constraint.Check check) {
      TokenReader reader = new TokenReader(Lexer.statement(check.sql()));
      while (!reader.atEnd()) {
        Token token = reader.next();
        if (token.isName() && token.value().equals(column) && !reader.at("(")) {
          return true;
        }
      }
      return false;
    }
    return Constraints.columnsOf(constraint).contains(column);
  }
}
