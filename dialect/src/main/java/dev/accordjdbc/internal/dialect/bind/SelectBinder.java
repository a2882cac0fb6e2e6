package dev.accordjdbc.internal.dialect.bind;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.operator.SortKey;
import dev.accordjdbc.internal.dialect.operator.WindowCall;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.query.SelectBlock;
import dev.accordjdbc.internal.dialect.query.Source;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT with the clauses that follow it. */
final class SelectBinder {
  private final Environment environment;
  private final FromBinder from;
  private final @Nullable Source source;
  private final Scope scope;
  private final ExpressionBinder.Calls calls =
      new ExpressionBinder.Calls(new ArrayList<>(), new ArrayList<>());

  /** The select list. */
  private final List<Scope.Visible> selected = new ArrayList<>();

  /** Its values, and then those that only ORDER BY or DISTINCT ON reads. */
  private final List<Expr> outputs = new ArrayList<>();

  private SelectBinder(
      Environment environment, FromBinder from, @Nullable Source source, Scope scope) {
    this.environment = environment;
    this.from = from;
    this.source = source;
    this.scope = scope;
  }

  static Relation bind(QueryNode.Select select, QueryNode.Tail tail, Environment environment) {
    FromBinder from = new FromBinder(environment, tail.locked());
    FromBinder.Part part = select.from() == null ? null : from.bind(select.from());
    from.checkLocked();
    return part == null
        ? new SelectBinder(environment, from, null, Scope.EMPTY).bind(select, tail)
        : new SelectBinder(environment, from, part.source(), part.scope()).bind(select, tail);
  }

  /** A count of rows, which may read no column of its own query. */
  static Expr count(@Nullable Node node, Environment environment) {
    ExpressionBinder binder = new ExpressionBinder(environment, Scope.EMPTY);
    return node == null
        ? Expr.Constant.NULL
        : binder.typing().convert(binder.bind(node), DataType.BIGINT);
  }

  private Relation bind(QueryNode.Select select, QueryNode.Tail tail) {
    List<Expr> where = new ExpressionBinder(environment, scope).conditions(select.where());
    select.items().forEach(this::addItem);
    selected.forEach(item -> outputs.add(item.value()));
    ExpressionBinder binder = new ExpressionBinder(environment, scope, calls, new Scope(selected));
    List<Expr> having = binder.conditions(select.having());
    CallBinder.requireNone(
        having, Expr.WindowRef.class, "HAVING cannot contain a window function.");
    SelectBlock.Finish finish = finish(select, tail, binder);
    if (select.groupBy() == null && select.having() == null && calls.aggregates().isEmpty()) {
      String misplaced = "GROUPING needs GROUP BY.";
      CallBinder.requireNone(outputs, Expr.GroupingRef.class, misplaced);
      calls
          .windows()
          .forEach(w -> CallBinder.requireNone(w.inputs(), Expr.GroupingRef.class, misplaced));
      List<ResultColumn> columns = Lists.map(selected, Scope.Visible::column);
      return new SelectBlock(
          columns, source, from.width(), where, null, calls.windows(), outputs, finish);
    }
    GroupKeys keys =
        new GroupKeys(
            requireNonNullElse(select.groupBy(), List.of()),
            key -> Objects.requireNonNullElseGet(byPosition(key), () -> binder.bind(key)),
            from,
            calls.aggregates().size());
    List<ResultColumn> columns =
        selected.stream()
            .map(item -> keys.mayOmit(item.value()) ? item.column().asNullable() : item.column())
            .toList();
    List<WindowCall> windows =
        calls.windows().stream().map(w -> w.with(keys.onGroupRow(w.inputs()))).toList();
    List<Expr> grouped = keys.onGroupRow(outputs);
    SelectBlock.Groups groups =
        new SelectBlock.Groups(
            keys.keys(), keys.omitted(), calls.aggregates(), keys.onGroupRow(having));
    return new SelectBlock(columns, source, from.width(), where, groups, windows, grouped, finish);
  }

  private void addItem(QueryNode.Item item) {
    if (item.value() instanceof Node.Star star) {
      scope.expand(star).forEach(column -> select(column.column(), column.value()));
      return;
    }
    Expr value = new ExpressionBinder(environment, scope, calls, Scope.EMPTY).bind(item.value());
    Scope.Visible origin = item.value() instanceof Node.Name name ? scope.find(name) : null;
    ResultColumn column =
        origin != null ? origin.column() : ResultColumn.computed(label(item.value()), value.type());
    select(
        item.alias() == null
            ? column
            : QueryBinder.rename(List.of(column), List.of(item.alias())).get(0),
        value);
  }

  private void select(ResultColumn column, Expr value) {
    selected.add(new Scope.Visible(List.of(), column, value, true));
  }

  private String label(Node node) {
    if (node instanceof Node.Cast cast) {
      return label(cast.operand());
    }
    if (node instanceof Node.Invoke call && Character.isLetter(call.name().charAt(0))) {
      return call.name().equals(Node.Invoke.ARRAY) ? "array" : call.name();
    }
    return node instanceof Node.Name name ? name.last() : "column" + (selected.size() + 1);
  }

  private SelectBlock.Finish finish(
      QueryNode.Select select, QueryNode.Tail tail, ExpressionBinder binder) {
    List<SortKey> order = new ArrayList<>();
    for (QueryNode.Order key : tail.order()) {
      order.add(new SortKey(output(key.value(), binder), key.descending(), key.nullsFirst()));
    }
    if (select.distinct() && outputs.size() > selected.size()) {
      throw Failure.SYNTAX.because(
          "With DISTINCT, what ORDER BY sorts by must be in the select list.");
    }
    if (tail.withTies() && order.isEmpty()) {
      throw Failure.SYNTAX.because("WITH TIES needs ORDER BY.");
    }
    return new SelectBlock.Finish(
        select.distinct(),
        Lists.map(select.distinctOn(), key -> output(key, binder)),
        order,
        count(tail.offset(), environment),
        count(tail.limit(), environment),
        tail.withTies());
  }

  /** The output for a key, which is a position, a label of the select list, or else any value. */
  private Expr output(Node key, ExpressionBinder binder) {
    Expr value = byPosition(key);
    if (value == null && key instanceof Node.Name name && name.qualifier().isEmpty()) {
      List<Expr> labelled =
          selected.stream()
              .filter(item -> Scope.matches(name.last(), item.column().label()))
              .map(Scope.Visible::value)
              .distinct()
              .toList();
      if (labelled.size() > 1) {
        throw Failure.SYNTAX.because("ORDER BY " + name + " is ambiguous.");
      }
      value = labelled.isEmpty() ? null : labelled.get(0);
    }
    value = value != null ? value : binder.bind(key);
    // Two calls of random() are equal as expressions, so look for the very one first.
    Expr wanted = value;
    int index =
        IntStream.range(0, outputs.size())
            .filter(i -> isSame(outputs.get(i), wanted))
            .findFirst()
            .orElse(outputs.indexOf(value));
    if (index < 0) {
      index = outputs.size();
      outputs.add(value);
    }
    return new Expr.ColumnRef(index, value.toString(), value.type());
  }

  @SuppressWarnings("ReferenceEquality") // Identity is the question.
  private static boolean isSame(Expr a, Expr b) {
    return a == b;
  }

  private @Nullable Expr byPosition(Node key) {
    if (!(environment.literal(key) instanceof Integer position)) {
      return null;
    }
    if (position < 1 || position > selected.size()) {
      throw Failure.UNKNOWN_COLUMN.because("The select list has no column " + position + ".");
    }
    return selected.get(position - 1).value();
  }
}
