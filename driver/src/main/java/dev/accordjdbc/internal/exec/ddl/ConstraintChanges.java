package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.bind.RowExpression;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.Tokens;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Adds and drops the constraints of one table. A new constraint is published first, so that it
 * binds new writes, and the existing rows are checked after that.
 */
final class ConstraintChanges {
  private final Schema schema;
  private final TableName name;

  ConstraintChanges(Schema schema, TableName name) {
    this.schema = schema;
    this.name = name;
  }

  /** The parent of each foreign key. */
  static List<TableName> parentsOf(List<Constraint> constraints) {
    return constraints.stream()
        .flatMap(
            c -> c instanceof Constraint.ForeignKey key ? Stream.of(key.parent()) : Stream.empty())
        .toList();
  }

  void add(List<Constraint> declared) {
    schema.lock(name);
    // What a statement that was cut off left unchecked is replaced, so running it again mends it.
    for (String unchecked : schema.record(name).unchecked()) {
      if (declared.stream().anyMatch(c -> c.name().equals(unchecked))) {
        drop(unchecked, true, false);
      }
    }
    Table table = schema.table(name);
    List<Constraint> constraints = resolve(table, declared);
    List<String> names = constraints.stream().map(Constraint::name).toList();
    schema.orUndo(
        () -> {
          prepare(table, constraints);
          schema.edit(
              name,
              draft -> {
                draft.constraints.addAll(constraints);
                draft.unchecked.addAll(names);
              });
          tellParents(constraints);
          checkRows(constraints);
          schema.edit(name, draft -> names.forEach(draft.unchecked::remove));
        },
        () -> remove(constraints));
    new IndexChanges(schema).reconcile(name);
  }

  /** Refuses constraints that could not be added to a table of this shape. */
  List<Constraint> resolve(Table table, List<Constraint> declared) {
    List<Constraint> constraints =
        new ConstraintResolver(schema, table, schema.record(name).primaryKeyName())
            .resolve(declared);
    RuleChecks.validate(schema, Drafts.withConstraints(table, constraints), List.of());
    return constraints;
  }

  /** Makes what must be there before the constraints are published on the given table. */
  void prepare(Table table, List<Constraint> constraints) {
    if (needClaims(table, constraints) && !needClaims(table, table.definition().constraints())) {
      // Claims left by an earlier table of this name could hold keys of other types.
      dropClaims();
      schema.run(Constraints.claimsDdl(name));
    }
    for (Constraint constraint : constraints) {
      // Made now, since the role that writes the rows often may not create tables.
      if (constraint instanceof Constraint.ForeignKey key && key.enforced()) {
        Tokens.ensureTable(schema.session().cluster(), key.parent().keyspace(), schema.call());
      }
    }
    for (TableName parent : parentsOf(constraints)) {
      if (schema.find(parent) != null) {
        schema.edit(parent, draft -> draft.referencedBy.addAll(List.of(name, name)));
      }
    }
  }

  /**
   * Leaves one entry in each parent for each foreign key to it. That is fewer than {@link #prepare}
   * left, so the parent changes once more, which fails the transactions that wrote to it unaware.
   */
  void tellParents(List<Constraint> constraints) {
    for (TableName parent : new LinkedHashSet<>(parentsOf(constraints))) {
      if (schema.find(parent) != null) {
        Table child = schema.find(name);
        List<TableName> parents =
            child == null ? List.of() : parentsOf(child.definition().constraints());
        schema.edit(
            parent,
            draft -> {
              draft.referencedBy.removeIf(name::equals);
              draft.referencedBy.addAll(
                  Collections.nCopies(Collections.frequency(parents, parent), name));
            });
      }
    }
  }

  void drop(String constraintName, boolean ifExists, boolean cascade) {
    schema.lock(name);
    Table table = schema.table(name);
    List<Constraint> others = new ArrayList<>(table.definition().constraints());
    Constraint constraint =
        others.stream().filter(c -> c.name().equals(constraintName)).findFirst().orElse(null);
    if (constraint == null) {
      if (constraintName.equals(
          Constraints.primaryKeyName(name, schema.record(name).primaryKeyName()))) {
        throw Failure.NOT_SUPPORTED.because(
            "Cassandra cannot change a table's primary key. Create a new table and copy the rows.");
      }
      if (!ifExists) {
        throw Failure.UNKNOWN_OBJECT.because(name + " has no constraint " + constraintName + ".");
      }
      return;
    }
    others.remove(constraint);
    dropReferences(
        reference ->
            constraint instanceof Constraint.Unique
                && !ConstraintResolver.hasTarget(reference.key(), table, others),
        cascade,
        "The constraint " + constraintName);
    remove(List.of(constraint));
    new IndexChanges(schema).reconcile(name);
  }

  /** Drops the chosen foreign keys to this table, or without CASCADE refuses if there are any. */
  void dropReferences(Predicate<ClusterCatalog.Reference> chosen, boolean cascade, String needed) {
    for (ClusterCatalog.Reference reference : schema.catalog().referencing(name)) {
      if (chosen.test(reference)) {
        if (!cascade) {
          throw Failure.DEPENDED_ON.because(
              needed
                  + " is needed by the foreign key "
                  + reference.key().name()
                  + " of "
                  + reference.child()
                  + ". Drop that first, or add CASCADE.");
        }
        new ConstraintChanges(schema, reference.child().name())
            .drop(reference.key().name(), true, false);
      }
    }
  }

  void dropClaims() {
    TableName claims = Constraints.claimsTable(name);
    if (schema.find(claims) != null) {
      schema.run("DROP TABLE IF EXISTS " + claims.toCql());
    }
  }

  static boolean needClaims(Table table, List<Constraint> constraints) {
    return constraints.stream().anyMatch(constraint -> Constraints.needsClaims(table, constraint));
  }

  private void remove(List<Constraint> constraints) {
    schema.edit(name, draft -> constraints.forEach(c -> draft.removeConstraint(c.name())));
    tellParents(constraints);
    Table table = schema.table(name);
    if (!needClaims(table, table.definition().constraints())) {
      dropClaims();
    }
  }

  private void checkRows(List<Constraint> constraints) {
    Table table = schema.table(name);
    List<Constraint> checks =
        constraints.stream().filter(Constraint.Check.class::isInstance).toList();
    List<Constraint> keyed =
        constraints.stream().filter(c -> Constraints.needsOtherRows(table, c)).toList();
    if (checks.isEmpty() && keyed.isEmpty()) {
      return;
    }
    ExistingRows rows = new ExistingRows(schema, name).afterNotice();
    for (Constraint check : checks) {
      RowExpression condition = RowExpression.check(((Constraint.Check) check).sql(), table);
      rows.check(
          (row, context) -> {
            if (Boolean.FALSE.equals(condition.evaluate(row, context))) {
              throw Failure.CHECK.because(
                  "The row of "
                      + table
                      + " with key "
                      + table.keyOf(row)
                      + " violates the new check constraint "
                      + check.name()
                      + ".");
            }
          });
    }
    for (Constraint constraint : keyed) {
      rows.change(
          (keys, context) -> Constraints.adopt(schema.session(), context, table, constraint, keys));
    }
  }
}
