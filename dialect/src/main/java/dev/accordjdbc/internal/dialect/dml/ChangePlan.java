package dev.accordjdbc.internal.dialect.dml;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.bind.Binding;
import dev.accordjdbc.internal.dialect.bind.Environment;
import dev.accordjdbc.internal.dialect.bind.ExpressionBinder;
import dev.accordjdbc.internal.dialect.bind.FromBinder;
import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.bind.QueryBinder;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.RowCursor;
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
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import java.security.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An UPDATE or DELETE. */
public final class ChangePlan implements BoundWrite {
  private final Table table;

  /** Null for a DELETE. */
  private final @Nullable Assignments assignments;

  private final Source source;
  private final int width;
  private final @Nullable VersionCheck version;

  /** Without the version's, so that a stale row is still found and can be reported. */
  private final List<Expr> searched;

  private final BitSet needed;
  private final Operator rows;
  private final @Nullable RowByKey byKey;
  private final List<Increment> increments;
  private final Signature signature;
  private final boolean readsOtherRows;

  public ChangePlan(WriteNode.Change node, Binding binding, PlanFacts.Rebinder rebinder) {
    Environment environment = QueryBinder.define(node.with(), binding.environment());
    FromBinder from = new FromBinder(environment, null);
    Targets target = Targets.bind(node.target(), environment, from);
    table = target.table();
    FromBinder.Part own = target.part();
    FromBinder.Part others = node.others() == null ? null : from.bind(node.others());
    source =
        others == null
            ? own.source()
            : new Source.Join(own.source(), others.source(), false, false, List.of());
    width = from.width();
    ExpressionBinder binder =
        new ExpressionBinder(
            environment, others == null ? own.scope() : own.scope().and(others.scope()));
    assignments =
        node.assignments().isEmpty() ? null : Assignments.bind(node.assignments(), target, binder);
    List<Expr> conditions = binder.conditions(node.where());
    signature = target.sign(node, binding, rebinder);
    readsOtherRows = !binding.subqueries().isEmpty();

    version =
        others != null
            ? null
            : VersionCheck.find(table, conditions, assignments, binding.options().versionColumns());
    searched = new ArrayList<>(conditions);
    if (version != null) {
      searched.remove(version.condition());
    }
    needed = Exprs.columns(conditions);
    if (assignments != null) {
      needed.or(assignments.read());
    }

    TableAccess access =
        others != null
            ? null
            : new TableAccess(
                new TableAccess.Target(table, false, binding.options().pushDown()),
                conditions,
                needed,
                List.of());
    boolean oneRow = access != null && access.reach() == TableAccess.Reach.ROW;
    increments =
        oneRow && assignments != null
            ? Increment.find(table, target.rules(), assignments, conditions)
            : List.of();
    byKey = access != null && oneRow ? new RowByKey(table, access, increments) : null;
    rows = byKey != null ? byKey.access() : search(needed);
  }

  private Operator search(BitSet columns) {
    return JoinPlanner.plan(source, width, new Demand(searched, columns, false));
  }

  @Override
  public Outcome execute(Context context, List<Column> returned) {
    Run run = RowChanges.start(context, returned);
    RowChanges changes = new RowChanges(table, run, returned);
    BitSet columns = needed;
    if (!returned.isEmpty()) {
      columns = Targets.indexes(returned);
      columns.andNot(assignments == null ? new BitSet() : assignments.changed());
      columns.or(needed);
    }
    if (byKey != null) {
      return changeOne(
          byKey, columns, returned.isEmpty() ? adjustments(run) : List.of(), run, changes);
    }
    Set<Object> seen = source instanceof Source.Join ? new HashSet<>() : null;
    try (RowCursor found = (columns.equals(needed) ? rows : search(columns)).open(run)) {
      for (var row = found.next(); row != null; row = found.next()) {
        if (version != null && !version.condition().holds(row, run)) {
          return stale(version.stale(row, run));
        }
        // A row that a join matches twice is changed once.
        if (seen == null || seen.add(RowChanges.identity(table, row))) {
          change(row, run, changes);
        }
      }
    }
    Outcome outcome = changes.write(false);
    return version != null && outcome.count() == 0 ? stale(version.stale(null, run)) : outcome;
  }

  private Outcome changeOne(
      RowByKey reader, BitSet columns, List<Adjustment> adjustments, Run run, RowChanges changes) {
    var row = reader.read(run, columns, adjustments);
    if (row == null || !Exprs.allHold(reader.conditions(), row, run)) {
      return version == null ? changes.write(false) : stale(version.stale(row, run));
    }
    if (assignments == null || adjustments.isEmpty()) {
      change(row, run, changes);
      return changes.write(false);
    }
    @Nullable Object[] after = changed(assignments, row, run);
    BitSet set = (BitSet) assignments.changed().clone();
    for (Adjustment adjustment : adjustments) {
      if (row[adjustment.column().index()] != null) {
        set.clear(adjustment.column().index());
        run.context().writer().adjust(table, after, adjustment);
      }
    }
    if (!set.isEmpty()) {
      run.context().writer().update(table, after, set);
    }
    return new Outcome(1, List.of(), null);
  }

  private List<Adjustment> adjustments(Run run) {
    List<Adjustment> adjustments = new ArrayList<>(increments.size());
    for (Increment increment : increments) {
      Adjustment adjustment = increment.adjustment(run);
      if (adjustment != null) {
        adjustments.add(adjustment);
      }
    }
    return adjustments;
  }

  /** Takes a row that starts with the table's columns. */
  private void change(@Nullable Object[] found, Run run, RowChanges changes) {
    @Nullable Object[] row = Arrays.copyOf(found, table.columns().size());
    if (assignments == null) {
      expectVersion(row, run);
      changes.delete(row);
    } else {
      changes.update(row, changed(assignments, found, run), assignments.changed());
    }
  }

  private @Nullable Object[] changed(Assignments set, @Nullable Object[] found, Run run) {
    @Nullable Object[] after = set.apply(found, table.columns().size(), run);
    if (version != null) {
      version.requireAdvanced(found, after);
    }
    expectVersion(found, run);
    return after;
  }

  private void expectVersion(@Nullable Object[] row, Run run) {
    if (version != null) {
      run.context().writer().expectVersion(table, row, version.column());
    }
  }

  private static Outcome stale(RowConflict conflict) {
    return new Outcome(0, List.of(), conflict);
  }

  @Override
  public @Nullable TableRead firstRead(Context context) {
    if (byKey == null || readsOtherRows) {
      return null;
    }
    Run run = RowChanges.start(context, List.of());
    return byKey.request(run, needed, adjustments(run));
  }

  @Override
  public @Nullable List<BlindWrite> blindWrites(Context context) {
    if (byKey == null || !canBeBlind()) {
      return null;
    }
    Run run = RowChanges.start(context, List.of());
    List<Object> key = byKey.key(run);
    if (key == null) {
      return List.of();
    }
    @Nullable Object[] row = table.rowWithKey(key);
    return List.of(
        assignments == null
            ? new BlindWrite(BlindWrite.Operation.DELETE, row, new BitSet())
            : new BlindWrite(
                BlindWrite.Operation.UPDATE,
                assignments.apply(row, row.length, run),
                assignments.changed()));
  }

  @Override
  public boolean canBeBlind() {
    return byKey != null
        && !readsOtherRows
        && byKey.conditions().isEmpty()
        && (assignments == null || assignments.read().isEmpty());
  }

  @Override
  public List<RowWrite> rowWrites() {

    List<Adjustment> additions =
        returning().isEmpty() ? increments.stream().map(Increment::outline).toList() : List.of();
    return Assignments.outline(assignments, table, needed, additions);
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public void explainSteps(List<String> lines) {
    lines.add(
        (assignments == null ? "Delete from " : "Update ")
            + table
            + (version == null ? "" : ", checking " + version.column().name())
            + increments.stream().map(i -> ", adding to " + i.column().name()).collect(joining()));
    rows.explain(1, lines);
  }
}
