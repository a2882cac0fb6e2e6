package dev.accordjdbc.internal.dialect.syntax;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.Fetch;
import net.sf.jsqlparser.statement.select.ForMode;
import net.sf.jsqlparser.statement.select.IntersectOp;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.Offset;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.UnionOp;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Turns JSqlParser's queries into nodes. */
final class QueryTranslator {
  /** A query takes as much stack in later passes as this many operators. */
  private static final int QUERY_DEPTH = 4;

  private final Skeleton skeleton;
  private final ExpressionTranslator expressions;
  private final FromTranslator sources;
  private List<WindowDefinition> windows = List.of();

  QueryTranslator(Skeleton skeleton) {
    this.skeleton = skeleton;
    expressions = new ExpressionTranslator(skeleton, this);
    sources = new FromTranslator(skeleton, expressions, this);
  }

  ExpressionTranslator expressions() {
    return expressions;
  }

  FromTranslator sources() {
    return sources;
  }

  QueryNode query(Select select) {
    return expressions.nested(
        select instanceof ParenthesedSelect ? 1 : QUERY_DEPTH, () -> whole(select));
  }

  /** Call it after translating the rest of the statement, so that uses can be counted. */
  List<QueryNode.Definition> definitions(@Nullable List<WithItem<?>> items) {
    if (items == null) {
      return List.of();
    }
    boolean recursive = items.stream().anyMatch(WithItem::isRecursive);
    Deque<QueryNode.Definition> definitions = new ArrayDeque<>();
    for (int i = items.size() - 1; i >= 0; i--) {
      WithItem<?> item = items.get(i);
      if (!(item.getParenthesedStatement() instanceof Select select)) {
        throw Skeleton.unsupported("A write inside WITH");
      }
      String name = skeleton.name(item.getAliasName());
      List<String> columns =
          item.getWithItemList() == null
              ? List.of()
              : item.getWithItemList().stream().map(c -> skeleton.name(c.toString())).toList();
      int usesOutside = sources.uses(name);
      QueryNode query = query(select);
      boolean usesItself = recursive && sources.uses(name) > usesOutside;
      definitions.push(new QueryNode.Definition(name, columns, query, usesItself, usesOutside));
    }
    return List.copyOf(definitions);
  }

  /** NULL sorts above every value unless the key says otherwise, as in PostgreSQL. */
  List<QueryNode.Order> order(@Nullable List<OrderByElement> keys) {
    List<QueryNode.Order> order = new ArrayList<>();
    for (OrderByElement key : keys == null ? List.<OrderByElement>of() : keys) {
      boolean nullsFirst =
          key.getNullOrdering() == null
              ? !key.isAsc()
              : key.getNullOrdering() == OrderByElement.NullOrdering.NULLS_FIRST;
      order.add(
          new QueryNode.Order(
              expressions.translate(key.getExpression()), !key.isAsc(), nullsFirst));
    }
    return order;
  }

  WindowDefinition window(String name) {
    return windows.stream()
        .filter(window -> skeleton.name(window.getWindowName()).equals(name))
        .findFirst()
        .orElseThrow(() -> Failure.SYNTAX.because("No WINDOW clause defines " + name + "."));
  }

  private QueryNode whole(Select select) {
    List<WindowDefinition> outerWindows = windows;
    if (select instanceof PlainSelect plain && plain.getWindowDefinitions() != null) {
      windows = plain.getWindowDefinitions();
    }
    // The parser leaves some clauses that follow a set operation on its last operand.
    Select last =
        select instanceof SetOperationList list
                && list.getSelects().get(list.getSelects().size() - 1) instanceof PlainSelect plain
            ? plain
            : select;
    QueryNode.Tail tail = takeTail(select, last);
    QueryNode body = body(select);
    windows = outerWindows;
    QueryNode ordered = tail.equals(QueryNode.Tail.NONE) ? body : new QueryNode.Ordered(body, tail);
    List<QueryNode.Definition> definitions = definitions(select.getWithItemsList());
    return definitions.isEmpty() ? ordered : new QueryNode.With(definitions, ordered);
  }

  private QueryNode body(Select select) {
    if (select instanceof PlainSelect plain) {
      return select(plain);
    } else if (select instanceof ParenthesedSelect parenthesed) {
      return query(parenthesed.getSelect());
    } else if (select instanceof SetOperationList list) {
      return combination(list);
    } else if (select instanceof Values values) {
      return rows(values.getExpressions());
    }
    throw Skeleton.unsupported("This kind of query");
  }

  private QueryNode select(PlainSelect select) {
    List<SelectItem<?>> on =
        select.getDistinct() == null ? null : select.getDistinct().getOnSelectItems();
    ExpressionList<?> groups =
        select.getGroupBy() == null ? null : select.getGroupBy().getGroupByExpressionList();
    return new QueryNode.Select(
        select.getDistinct() != null && on == null,
        on == null ? List.of() : on.stream().map(key -> item(key).value()).toList(),
        select.getSelectItems().stream().map(this::item).toList(),
        select.getFromItem() == null ? null : sources.from(select.getFromItem(), select.getJoins()),
        expressions.optional(select.getWhere()),
        groups == null ? null : expressions.all(groups),
        expressions.optional(select.getHaving()));
  }

  private QueryNode.Item item(SelectItem<?> item) {
    return new QueryNode.Item(
        expressions.translate(item.getExpression()),
        item.getAlias() == null ? null : skeleton.name(item.getAlias().getName()));
  }

  private QueryNode rows(ExpressionList<?> values) {
    if (values instanceof ParenthesedExpressionList<?>) {
      return new QueryNode.ValueRows(List.of(expressions.all(values)));
    }
    List<List<Node>> rows = new ArrayList<>();
    for (Expression row : values) {
      rows.add(
          row instanceof ExpressionList<?> fields
              ? expressions.all(fields)
              : List.of(expressions.translate(row)));
    }
    return new QueryNode.ValueRows(rows);
  }

  /** INTERSECT binds tighter than UNION and EXCEPT, which go from left to right. */
  private QueryNode combination(SetOperationList list) {
    List<QueryNode> terms = new ArrayList<>();
    List<SetOperation> between = new ArrayList<>();
    List<SetOperation> operations = list.getOperations();
    int start = 0;
    for (int i = 0; i <= operations.size(); i++) {
      if (i == operations.size() || !(operations.get(i) instanceof IntersectOp)) {
        List<QueryNode> factors =
            list.getSelects().subList(start, i + 1).stream().map(this::query).toList();
        terms.add(chain(factors, operations.subList(start, i)));
        between.addAll(operations.subList(i, Math.min(i + 1, operations.size())));
        start = i + 1;
      }
    }
    return chain(terms, between);
  }

  /** Makes one node of each run of the same operation. */
  private QueryNode chain(List<QueryNode> operands, List<SetOperation> operations) {
    if (operations.isEmpty()) {
      return operands.get(0);
    }
    SetOperation last = operations.get(operations.size() - 1);
    int run = operations.size() - 1;
    while (run > 0
        && operations.get(run - 1).getClass() == last.getClass()
        && isAll(operations.get(run - 1)) == isAll(last)) {
      run--;
    }
    List<QueryNode> before = operands.subList(0, run + 1);
    List<SetOperation> earlier = operations.subList(0, run);
    List<QueryNode> combined = new ArrayList<>();
    combined.add(expressions.nested(QUERY_DEPTH, () -> chain(before, earlier)));
    combined.addAll(operands.subList(run + 1, operands.size()));
    QueryNode.SetOperator operator =
        last instanceof UnionOp
            ? QueryNode.SetOperator.UNION
            : last instanceof IntersectOp
                ? QueryNode.SetOperator.INTERSECT
                : QueryNode.SetOperator.EXCEPT;
    return new QueryNode.Combined(operator, isAll(last), combined);
  }

  private static boolean isAll(SetOperation operation) {
    return operation.getModifier() != null
        && operation.getModifier().strip().equalsIgnoreCase("all");
  }

  /** Translates the closing clauses of either query, and removes them from the second. */
  private QueryNode.Tail takeTail(Select select, Select last) {
    List<QueryNode.Order> order = order(either(select, last, Select::getOrderByElements));
    Limit limit = either(select, last, Select::getLimit);
    Offset offset = either(select, last, Select::getOffset);
    Fetch fetch = either(select, last, Select::getFetch);
    List<String> locked = locked(select.getForMode() != null ? select : last);
    last.setOrderByElements(null);
    last.setLimit(null);
    last.setOffset(null);
    last.setFetch(null);
    last.setForMode(null);

    Node skipped =
        expressions.optional(
            offset != null ? offset.getOffset() : limit != null ? limit.getOffset() : null);
    if (fetch == null) {
      boolean unlimited = limit == null || limit.getRowCount() instanceof AllValue;
      Node count = unlimited ? null : expressions.optional(requireNonNull(limit).getRowCount());
      return new QueryNode.Tail(order, skipped, count, false, locked);
    }
    String words = String.join(" ", fetch.getFetchParameters()).toLowerCase(Locale.ROOT);
    if (words.contains("percent")) {
      throw Skeleton.unsupported("FETCH with PERCENT");
    }
    Node count =
        fetch.getExpression() == null
            ? new Node.Literal(1)
            : expressions.translate(fetch.getExpression());
    return new QueryNode.Tail(order, skipped, count, words.contains("ties"), locked);
  }

  private @Nullable List<String> locked(Select select) {
    if (select.getForMode() == null || select.getForMode() == ForMode.READ_ONLY) {
      return null;
    }
    return select.getForUpdateTables() == null
        ? List.of()
        : select.getForUpdateTables().stream().map(t -> skeleton.name(t.getName())).toList();
  }

  private static <T> @Nullable T either(Select first, Select second, Function<Select, T> clause) {
    T found = clause.apply(first);
    return found != null ? found : clause.apply(second);
  }
}
