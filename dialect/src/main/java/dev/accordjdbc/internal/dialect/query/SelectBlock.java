package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.operator.AggregateCall;
import dev.accordjdbc.internal.dialect.operator.Distinct;
import dev.accordjdbc.internal.dialect.operator.Filter;
import dev.accordjdbc.internal.dialect.operator.Grouping;
import dev.accordjdbc.internal.dialect.operator.ListedRows;
import dev.accordjdbc.internal.dialect.operator.Page;
import dev.accordjdbc.internal.dialect.operator.Placement;
import dev.accordjdbc.internal.dialect.operator.Projection;
import dev.accordjdbc.internal.dialect.operator.Sort;
import dev.accordjdbc.internal.dialect.operator.SortKey;
import dev.accordjdbc.internal.dialect.operator.WindowCall;
import dev.accordjdbc.internal.dialect.operator.Windowing;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A bound SELECT.
 *
 * @param width of the row of FROM, which WHERE and the grouping read
 * @param outputs the select list, and after it any other values that the finish reads. They and the
 *     windows read the row of the group if there is a grouping
 */
public record SelectBlock(
    List<ResultColumn> columns,
    @Nullable Source from,
    int width,
    List<Expr> where,
    @Nullable Groups groups,
    List<WindowCall> windows,
    List<Expr> outputs,
    Finish finish)
    implements Relation {
  /**
   * GROUP BY and HAVING. A group's row has its aggregates and then its keys.
   *
   * @param omitted for each grouping set, the keys that it leaves out; empty for a plain GROUP BY
   */
  public record Groups(
      List<Expr> keys, List<BitSet> omitted, List<AggregateCall> aggregates, List<Expr> having) {}

  /** DISTINCT, ORDER BY and LIMIT, whose keys are references to the outputs. */
  public record Finish(
      boolean distinct,
      List<Expr> distinctOn,
      List<SortKey> order,
      Expr offset,
      Expr limit,
      boolean withTies) {
    public static final Finish NONE =
        new Finish(false, List.of(), List.of(), Expr.Constant.NULL, Expr.Constant.NULL, false);

    boolean isPaged() {
      return !offset.equals(Expr.Constant.NULL) || !limit.equals(Expr.Constant.NULL);
    }
  }

  /** The relation with other values computed from its columns. */
  public static Relation project(Relation input, List<ResultColumn> columns, List<Expr> outputs) {
    int width = input.columns().size();
    Source from = new Source.Leaf(input, 0, width, List.of());
    return new SelectBlock(columns, from, width, List.of(), null, List.of(), outputs, Finish.NONE);
  }

  @Override
  public Operator plan(Demand demand) {
    List<Expr> early = new ArrayList<>();
    List<Expr> late = new ArrayList<>();
    for (Expr condition : demand.conditions()) {
      if (canApplyEarly(condition)) {
        early.add(replaceColumns(condition, outputs, 0));
      } else {
        late.add(condition);
      }
    }
    List<Expr> computed = neededOutputs(demand);
    List<Expr> read = new ArrayList<>(computed);
    windows.forEach(window -> read.addAll(window.inputs()));
    Operator rows =
        groups == null
            ? source(Lists.concat(where, early), read, demand.repeated())
            : grouped(groups, early, demand.repeated());
    Operator sorted = windows.isEmpty() ? inStoredOrder(rows) : null;
    if (!windows.isEmpty()) {
      rows = new Windowing(rows, windows);
    }
    rows = new Projection(sorted != null ? sorted : rows, computed);
    return Filter.of(finish(rows, sorted != null), late);
  }

  /** Whether a reader's condition may go before the select list, where it can use keys. */
  private boolean canApplyEarly(Expr condition) {
    return windows.isEmpty()
        && !finish.isPaged()
        && finish.distinctOn.isEmpty()
        && !Exprs.isVolatile(condition)
        && Exprs.columns(condition).stream()
            .mapToObj(outputs::get)
            .allMatch(output -> output.operands().isEmpty() && !Exprs.isVolatile(output));
  }

  private List<Expr> neededOutputs(Demand demand) {
    BitSet needed = demand.allNeeded();
    needed.or(Exprs.columns(Lists.concat(finish.distinctOn, SortKey.values(finish.order))));
    return IntStream.range(0, outputs.size())
        .mapToObj(i -> finish.distinct || needed.get(i) ? outputs.get(i) : Expr.Constant.NULL)
        .toList();
  }

  private Operator source(List<Expr> conditions, List<Expr> read, boolean repeated) {
    return from == null
        ? Filter.of(ListedRows.ONE_EMPTY_ROW, conditions)
        : JoinPlanner.plan(from, width, new Demand(conditions, Exprs.columns(read), repeated));
  }

  private Operator grouped(Groups groups, List<Expr> moreHaving, boolean repeated) {
    List<Expr> before = new ArrayList<>(where);
    List<Expr> after = new ArrayList<>();
    for (Expr condition : Lists.concat(groups.having, moreHaving)) {
      Expr onRows = replaceColumns(condition, groups.keys, groups.aggregates.size());
      if (groups.keys.isEmpty()
          || !groups.omitted.isEmpty()
          || Exprs.isVolatile(onRows)
          || Exprs.contains(condition, Expr.AggregateRef.class::isInstance)) {
        after.add(condition);
      } else {
        before.add(onRows);
      }
    }
    List<Expr> read = new ArrayList<>(groups.keys);
    groups.aggregates.forEach(call -> read.addAll(call.inputs()));
    return Filter.of(
        new Grouping(
            source(before, read, repeated), groups.keys, groups.omitted, groups.aggregates),
        after);
  }

  /** The same rows in the order of ORDER BY, if they come from a partition that has that order. */
  private @Nullable Operator inStoredOrder(Operator rows) {
    if (finish.order.isEmpty() || !(rows instanceof TableAccess table)) {
      return null;
    }
    List<Expr> values =
        finish.order.stream().map(key -> replaceColumns(key.value(), outputs, 0)).toList();
    return table.orderedBy(SortKey.over(finish.order, values));
  }

  private Operator finish(Operator projected, boolean sorted) {
    Operator rows = finish.distinct ? new Distinct(projected, references()) : projected;
    if (!sorted && !finish.order.isEmpty()) {
      rows = new Sort(rows, finish.order);
    }
    if (!finish.distinctOn.isEmpty()) {
      rows = new Distinct(rows, finish.distinctOn);
    }
    if (finish.isPaged()) {
      rows =
          new Page(rows, finish.offset, finish.limit, finish.withTies ? finish.order : List.of());
    }
    return outputs.size() == columns.size() ? rows : new Placement(rows, 0, columns.size());
  }

  /** Replaces each column by the expression that computes it; the first is at the given index. */
  private static Expr replaceColumns(Expr expr, List<Expr> definitions, int first) {
    return Exprs.rewrite(
        expr, part -> part instanceof Expr.ColumnRef c ? definitions.get(c.index() - first) : null);
  }
}
