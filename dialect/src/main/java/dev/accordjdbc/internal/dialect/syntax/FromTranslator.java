package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.LateralSubSelect;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;

/** Turns JSqlParser's flat lists of tables and joins into trees. */
final class FromTranslator {
  private static final int MAX_JOINED = 100;

  private final Skeleton skeleton;
  private final ExpressionTranslator expressions;
  private final QueryTranslator queries;
  private final Map<String, Integer> uses = new HashMap<>();

  FromTranslator(Skeleton skeleton, ExpressionTranslator expressions, QueryTranslator queries) {
    this.skeleton = skeleton;
    this.expressions = expressions;
    this.queries = queries;
  }

  /** How often this unqualified name has been read from so far. */
  int uses(String name) {
    return uses.getOrDefault(name, 0);
  }

  FromNode.Named named(Table table) {
    return new FromNode.Named(expressions.parts(table), alias(table.getAlias()));
  }

  FromNode from(FromItem first, @Nullable List<Join> joins) {
    List<Join> all = joins == null ? List.of() : joins;
    if (all.size() >= MAX_JOINED) {
      throw Failure.LIMIT.because("A query may join at most " + MAX_JOINED + " tables.");
    }
    // A join waits here until its ON arrives: in "a JOIN b JOIN c ON x ON y", x joins b and c.
    Deque<Join> waiting = new ArrayDeque<>();
    Deque<FromNode> operands = new ArrayDeque<>(List.of(item(first)));
    for (Join join : all) {
      if (join.isSimple()) {
        joinAllWaiting(waiting, operands);
      }
      waiting.push(join);
      operands.push(item(join.getFromItem()));
      boolean needsOn = !join.isCross() && !join.isNatural() && join.getUsingColumns().isEmpty();
      if (!needsOn && join.getOnExpressions().isEmpty()) {
        joinTop(waiting, operands, null);
      }
      for (Expression on : join.getOnExpressions()) {
        if (waiting.isEmpty()) {
          throw Failure.SYNTAX.because("Syntax error: there are more ON clauses than joins.");
        }
        joinTop(waiting, operands, expressions.translate(on));
      }
    }
    joinAllWaiting(waiting, operands);
    return operands.pop();
  }

  private void joinAllWaiting(Deque<Join> waiting, Deque<FromNode> operands) {
    while (!waiting.isEmpty()) {
      if (!waiting.peek().isSimple()) {
        throw Failure.SYNTAX.because(
            "Syntax error: a JOIN needs ON or USING; or write CROSS JOIN.");
      }
      joinTop(waiting, operands, null);
    }
  }

  private void joinTop(Deque<Join> waiting, Deque<FromNode> operands, @Nullable Node on) {
    Join join = waiting.pop();
    boolean keepsLeft = join.isLeft() || join.isFull();
    boolean keepsRight = join.isRight() || join.isFull();
    if (join.isAny()
        || join.isAll()
        || join.isFetch()
        || (join.isOuter() && !keepsLeft && !keepsRight)) {
      throw Skeleton.unsupported("This kind of join");
    }
    FromNode right = operands.pop();
    List<String> using =
        join.getUsingColumns().stream().map(c -> expressions.name(c).last()).toList();
    operands.push(
        new FromNode.Joined(
            operands.pop(), right, keepsLeft, keepsRight, on, using, join.isNatural()));
  }

  private FromNode item(FromItem item) {
    if (item instanceof Table table) {
      FromNode.Named named = named(table);
      if (named.parts().size() == 1) {
        uses.merge(named.parts().get(0), 1, Integer::sum);
      }
      return named;
    } else if (item instanceof LateralSubSelect lateral) {
      return new FromNode.Lateral(queries.query(lateral), alias(item.getAlias()));
    } else if (item instanceof TableFunction function
        && expressions.translate(function.getFunction()) instanceof Node.Invoke call) {
      return function(call, alias(item.getAlias()));
    } else if (item instanceof Select select) {
      return new FromNode.Derived(queries.query(select), alias(item.getAlias()));
    } else if (item instanceof ParenthesedFromItem group) {
      FromNode inner = expressions.nested(1, () -> from(group.getFromItem(), group.getJoins()));
      if (group.getAlias() == null) {
        return inner;
      }

      return new FromNode.Derived(QueryNode.Select.allOf(inner), alias(group.getAlias()));
    }
    throw Skeleton.unsupported("This part of FROM");
  }

  /** A function gives one column, which has its name or else its alias. */
  private static FromNode function(Node.Invoke call, FromNode.@Nullable Alias alias) {
    List<Node> arguments = call.arguments();
    boolean plain = !call.distinct() && call.order().isEmpty();
    QueryNode rows;
    if (plain && call.name().equals("unnest") && arguments.size() == 1) {
      rows = new QueryNode.Elements(arguments.get(0), false);
    } else if (plain
        && call.name().equals("generate_series")
        && (arguments.size() == 2 || arguments.size() == 3)) {
      rows =
          new QueryNode.Series(
              arguments.get(0),
              arguments.get(1),
              arguments.size() == 3 ? arguments.get(2) : new Node.Literal(1));
    } else {
      throw Skeleton.unsupported(
          "A function in FROM but unnest(array) or generate_series(first, last [, step])");
    }
    String name = alias == null ? call.name() : alias.name();
    return new FromNode.Lateral(
        rows,
        alias == null || alias.columns().isEmpty()
            ? new FromNode.Alias(name, List.of(name))
            : alias);
  }

  private FromNode.@Nullable Alias alias(@Nullable Alias alias) {
    if (alias == null) {
      return null;
    }
    List<String> columns =
        alias.getAliasColumns() == null
            ? List.of()
            : alias.getAliasColumns().stream().map(column -> skeleton.name(column.name)).toList();
    return new FromNode.Alias(skeleton.name(alias.getName()), columns);
  }
}
