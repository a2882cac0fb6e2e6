package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.SequenceClauses;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** TRUNCATE. Inside a transaction it is a DELETE, so that a rollback undoes it. */
final class Truncation {
  private final Schema schema;
  private final Set<TableName> visited = new HashSet<>();
  private final List<Table> childrenFirst = new ArrayList<>();

  Truncation(Schema schema) {
    this.schema = schema;
  }

  void truncate(Ddl.Truncate statement) {
    statement.names().forEach(name -> visit(name, statement));
    if (!schema.session().autoCommit()) {
      delete(statement);
      return;
    }
    for (Table table : childrenFirst) {
      truncate(table.name());
      if (ConstraintChanges.needClaims(table, table.definition().constraints())) {
        // Once more, for the rows that came meanwhile and have just lost their claims.
        truncate(Constraints.claimsTable(table.name()));
        truncate(table.name());
      }
      for (Column column : table.columns()) {
        if (statement.restartIdentity() && column.rules().identity() != null) {
          new SequenceChanges(schema)
              .alter(column.rules().identity(), false, SequenceClauses.restart());
        }
      }
    }
  }

  private void visit(TableName name, Ddl.Truncate statement) {
    if (!visited.add(name)) {
      return;
    }
    Table table = schema.catalog().require(name);
    if (table.definition().sort() != Table.Sort.VIRTUAL) {
      Schema.expect(table, Table.Sort.TABLE);
    }
    for (ClusterCatalog.Reference reference : schema.catalog().referencing(name)) {
      TableName child = reference.child().name();
      if (!reference.key().enforced()) {
        continue;
      }
      if (!statement.cascade() && !statement.names().contains(child)) {
        throw Failure.DEPENDED_ON.because(
            name
                + " is needed by the foreign key "
                + reference.key().name()
                + " of "
                + child
                + ". Truncate both in one statement, add CASCADE, or use DELETE.");
      }
      visit(child, statement);
    }
    childrenFirst.add(table);
  }

  private void delete(Ddl.Truncate statement) {
    if (statement.restartIdentity()) {
      throw Failure.TRANSACTION_STATE.because(
          "RESTART IDENTITY cannot be rolled back. Run it in auto-commit.");
    }
    schema.session().asOneStatement(() -> childrenFirst.forEach(this::deleteRows));
  }

  private void deleteRows(Table table) {
    try {
      schema.write("DELETE FROM " + table.name().toCql());
    } catch (DbException e) {
      throw e.failure()
          .because(
              e.getMessage()
                  + " In a transaction TRUNCATE is a DELETE; in auto-commit it is Cassandra's own.",
              e);
    }
  }

  private void truncate(TableName table) {
    schema.run("TRUNCATE " + table.toCql());
  }
}
