package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.LinkedHashSet;
import java.util.Set;

/** DROP TABLE, VIEW and SEQUENCE, with what depends on them and what was made for them. */
final class Dropping {
  private final Schema schema;

  Dropping(Schema schema) {
    this.schema = schema;
  }

  /** Refuses before it drops anything. */
  void drop(Ddl.Drop statement) {
    Set<TableName> doomed = new LinkedHashSet<>();
    for (TableName name : statement.names()) {
      Table table = statement.ifExists() ? schema.find(name) : schema.catalog().require(name);
      if (table != null) {
        if (statement.sort() != Table.Sort.TABLE
            || table.definition().sort() != Table.Sort.INTERNAL) {
          Schema.expect(table, statement.sort());
        }
        doomed.add(name);
      }
    }
    Set<TableName> views = new LinkedHashSet<>();
    for (TableName name : doomed) {
      refuseIfOwned(name);
      collectViews(name, doomed, views, statement.cascade());
    }
    for (TableName name : doomed) {
      new ConstraintChanges(schema, name)
          .dropReferences(
              reference -> !doomed.contains(reference.child().name()),
              statement.cascade(),
              name.toString());
    }
    views.forEach(this::dropOne);
    doomed.forEach(this::dropOne);
  }

  /** Removes what the driver keeps for a table that is gone. */
  void dropCompanions(Table table) {
    ConstraintChanges constraints = new ConstraintChanges(schema, table.name());
    if (ConstraintChanges.needClaims(table, table.definition().constraints())) {
      constraints.dropClaims();
    }
    table.columns().forEach(column -> new SequenceChanges(schema).dropIdentity(column.rules()));
    constraints.tellParents(table.definition().constraints());
  }

  private void dropOne(TableName name) {
    Table found = schema.find(name);
    if (found != null && hasCompanions(found)) {
      schema.lock(name);
    }
    Table table = schema.find(name);
    if (table != null) {
      schema.run("DROP TABLE IF EXISTS " + name.toCql());
      dropCompanions(table);
    }
  }

  private static boolean hasCompanions(Table table) {
    return table.definition().constraints().stream().anyMatch(c -> !(c instanceof Constraint.Check))
        || table.columns().stream().anyMatch(column -> column.rules().identity() != null);
  }

  private void collectViews(
      TableName used, Set<TableName> doomed, Set<TableName> views, boolean cascade) {
    for (TableName view : schema.catalog().viewsUsing(used)) {
      if (!doomed.contains(view) && views.add(view)) {
        if (!cascade) {
          throw Failure.DEPENDED_ON.because(
              used + " is needed by the view " + view + ". Drop that first, or add CASCADE.");
        }
        collectViews(view, doomed, views, true);
      }
    }
  }

  private void refuseIfOwned(TableName name) {
    if (schema.record(name).sequence() == null) {
      return;
    }
    for (Table table : schema.catalog().tables(name.keyspace())) {
      for (Column column : table.columns()) {
        if (name.equals(column.rules().identity())) {
          throw Failure.DEPENDED_ON.because(
              "The sequence "
                  + name
                  + " belongs to the identity column "
                  + table
                  + "."
                  + column.name()
                  + ", and is dropped with it.");
        }
      }
    }
  }
}
