package dev.accordjdbc.internal.dialect.dml;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.bind.Binding;
import dev.accordjdbc.internal.dialect.bind.Environment;
import dev.accordjdbc.internal.dialect.bind.ExpressionBinder;
import dev.accordjdbc.internal.dialect.bind.FromBinder;
import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.bind.QueryBinder;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.BlindWrite;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.query.Demand;
import dev.accordjdbc.internal.dialect.query.JoinPlanner;
import dev.accordjdbc.internal.dialect.query.Source;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import java.security.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A MERGE. It joins the source to the table, and its rows start with the table's columns. */
public final class MergePlan implements BoundWrite {
  /** Deletes the row if it has no assignments. */
  private record WhenMatched(List<Expr> conditions, @Nullable Assignments assignments) {}

  private record WhenNotMatched(List<Expr> conditions, NewRows rows, List<Expr> values) {}

  private final Targets target;
  private final List<WhenMatched> matched = new ArrayList<>();
  private final List<WhenNotMatched> notMatched = new ArrayList<>();
  private final Source join;
  private final int width;
  private final BitSet needed;
  private final Operator rows;
  private final Signature signature;

  public MergePlan(WriteNode.Merge node, Binding binding, PlanFacts.Rebinder rebinder) {
    Environment environment = QueryBinder.define(node.with(), binding.environment());
    FromBinder from = new FromBinder(environment, null);
    target = Targets.bind(node.target(), environment, from);
    FromBinder.Part source = from.bind(node.source());
    width = from.width();
    needed = Targets.indexes(target.table().primaryKey());
    ExpressionBinder both =
        new ExpressionBinder(environment, target.part().scope().and(source.scope()));
    join =
        new Source.Join(
            source.source(),
            target.part().source(),
            !node.notMatched().isEmpty(),
            false,
            both.conditions(node.on()));
    node.matched().forEach(clause -> add(clause, both));
    node.notMatched()
        .forEach(clause -> add(clause, new ExpressionBinder(environment, source.scope())));
    signature = target.sign(node, binding, rebinder);
    rows = search(List.of());
  }

  private void add(WriteNode.WhenMatched clause, ExpressionBinder binder) {
    List<Expr> conditions = binder.conditions(clause.condition());
    needed.or(Exprs.columns(conditions));
    Assignments assignments = null;
    if (!clause.assignments().isEmpty()) {
      assignments = Assignments.bind(clause.assignments(), target, binder);
      needed.or(assignments.read());
    }
    matched.add(new WhenMatched(conditions, assignments));
  }

  private void add(WriteNode.WhenNotMatched clause, ExpressionBinder binder) {
    List<Expr> conditions = binder.conditions(clause.condition());
    NewRows newRows = new NewRows(target, clause.columns(), clause.overriding());
    List<Expr> values = newRows.bind(clause.values(), binder);
    needed.or(Exprs.columns(Lists.concat(conditions, values)));
    notMatched.add(new WhenNotMatched(conditions, newRows, values));
  }

  private Operator search(List<Column> returned) {
    BitSet columns = Targets.indexes(returned);
    columns.or(needed);
    return JoinPlanner.plan(join, width, new Demand(List.of(), columns, false));
  }

  @Override
  public Outcome execute(Context context, List<Column> returned) {
    Run run = RowChanges.start(context, returned);
    RowChanges changes = new RowChanges(table(), run, returned);
    Set<Object> changed = new HashSet<>();
    (returned.isEmpty() ? rows : search(returned))
        .forEach(
            run,
            row -> {
              if (table().keyOf(row).isEmpty()) {
                insert(row, run, changes);
              } else {
                change(row, changed, run, changes);
              }
            });
    return changes.write(false);
  }

  private void insert(@Nullable Object[] joined, Run run, RowChanges changes) {
    for (WhenNotMatched clause : notMatched) {
      if (Exprs.allHold(clause.conditions, joined, run)) {
        @Nullable Object[] row = clause.rows.make(Exprs.evalAll(clause.values, joined, run), run);
        target.rules().check(row, run);
        changes.insert(row);
        return;
      }
    }
  }

  private void change(@Nullable Object[] joined, Set<Object> changed, Run run, RowChanges changes) {
    for (WhenMatched clause : matched) {
      if (Exprs.allHold(clause.conditions, joined, run)) {
        @Nullable Object[] row = Arrays.copyOf(joined, table().columns().size());
        if (!changed.add(RowChanges.identity(table(), row))) {
          throw Failure.CARDINALITY.because(
              "MERGE would change one row of "
                  + table()
                  + " twice. Let at most one row of the source match it.");
        }
        Assignments set = clause.assignments;
        if (set == null) {
          changes.delete(row);
        } else {
          changes.update(row, set.apply(joined, row.length, run), set.changed());
        }
        return;
      }
    }
  }

  @Override
  public @Nullable TableRead firstRead(Context context) {
    return null;
  }

  @Override
  public @Nullable List<BlindWrite> blindWrites(Context context) {
    return null;
  }

  @Override
  public boolean canBeBlind() {
    return false;
  }

  /** For a row of each clause. */
  @Override
  public List<RowWrite> rowWrites() {
    BitSet read = needed.get(0, table().columns().size());
    List<RowWrite> writes = new ArrayList<>();
    matched.forEach(
        clause -> writes.addAll(Assignments.outline(clause.assignments, table(), read, List.of())));
    notMatched.forEach(clause -> writes.add(RowWrite.insert(table(), true, clause.rows.filled())));
    return writes;
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public void explainSteps(List<String> lines) {
    lines.add("Merge into " + table());
    rows.explain(1, lines);
  }
}
