package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.IsUnknownExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.expression.operators.relational.SupportsOldOracleJoinSyntax;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Turns JSqlParser's expressions into nodes. */
final class ExpressionTranslator {
  /** Later passes recurse over the tree, and must fit a thread's default stack. */
  private static final int MAX_DEPTH = 400;

  private static final Node NULL = new Node.Literal(null);

  private final Skeleton skeleton;
  private final QueryTranslator queries;
  private final CallTranslator calls;
  private final OperatorTranslator operators;
  private int depth;

  ExpressionTranslator(Skeleton skeleton, QueryTranslator queries) {
    this.skeleton = skeleton;
    this.queries = queries;
    operators = new OperatorTranslator(this, queries);
    calls = new CallTranslator(skeleton, this, queries);
  }

  static DbException tooDeep() {
    return Failure.LIMIT.because(
        "The statement nests more than " + MAX_DEPTH + " operators or queries. Split it up.");
  }

  /** Runs a step of the translation that lies some levels deeper in the tree. */
  <T> T nested(int levels, Supplier<T> step) {
    depth += levels;
    if (depth > MAX_DEPTH) {
      throw tooDeep();
    }
    T result = step.get();
    depth -= levels;
    return result;
  }

  Node translate(Expression expression) {
    if (expression instanceof SupportsOldOracleJoinSyntax marked
        && marked.getOldOracleJoinSyntax() != SupportsOldOracleJoinSyntax.NO_ORACLE_JOIN) {
      throw Skeleton.unsupported("The outer join mark (+)");
    }
    return nested(1, () -> value(expression));
  }

  @Nullable Node optional(@Nullable Expression expression) {
    return expression == null ? null : translate(expression);
  }

  List<Node> all(@Nullable List<? extends Expression> expressions) {
    return expressions == null ? List.of() : expressions.stream().map(this::translate).toList();
  }

  Node.Name name(Column column) {
    if (column.getOldOracleJoinSyntax() != SupportsOldOracleJoinSyntax.NO_ORACLE_JOIN) {
      throw Skeleton.unsupported("The outer join mark (+)");
    }
    List<String> parts = new ArrayList<>(parts(column.getTable()));
    parts.add(skeleton.name(column.getColumnName()));
    return new Node.Name(List.copyOf(parts));
  }

  /** A table's name, after its keyspace if it has one. */
  List<String> parts(@Nullable Table table) {
    if (table == null || table.getName() == null) {
      return List.of();
    }
    String name = skeleton.name(table.getName());
    String keyspace = table.getSchemaName();
    return keyspace == null ? List.of(name) : List.of(skeleton.name(keyspace), name);
  }

  private Node value(Expression expression) {
    if (expression instanceof Column column) {
      return name(column);
    } else if (expression instanceof JdbcParameter slot) {
      return skeleton.atom(slot.getIndex());
    } else if (expression instanceof NullValue) {
      return NULL;
    } else if (expression instanceof BooleanValue truth) {
      return new Node.Literal(truth.getValue());
    } else if (expression instanceof BinaryExpression binary) {
      return operators.binary(binary);
    } else if (expression instanceof ExpressionList<?> list) {
      return list.size() == 1 ? translate(list.get(0)) : new Node.Row(all(list));
    } else if (expression instanceof SignedExpression signed) {
      Node operand = translate(signed.getExpression());
      return signed.getSign() == '-' ? new Node.Negate(operand) : operand;
    } else if (expression instanceof Select select) {
      return new Node.Subquery(queries.query(select));
    } else if (expression instanceof CaseExpression choice) {
      return choice(choice);
    } else if (expression instanceof CastExpression cast && cast.getColDataType() != null) {
      return new Node.Cast(
          translate(cast.getLeftExpression()), skeleton.type(cast.getColDataType().getDataType()));
    } else if (expression instanceof AllColumns star) {
      return new Node.Star(star instanceof AllTableColumns of ? parts(of.getTable()) : List.of());
    } else if (expression instanceof Function function) {
      return calls.function(function);
    } else if (expression instanceof AnalyticExpression analytic) {
      return calls.analytic(analytic);
    } else if (expression instanceof TrimFunction trim) {
      return calls.trim(trim);
    } else if (expression instanceof TimezoneExpression zoned
        && zoned.getTimezoneExpressions().size() == 1) {
      return inZone(translate(zoned.getLeftExpression()), zoned.getTimezoneExpressions().get(0));
    }
    return predicate(expression);
  }

  /** JSqlParser reads a second AT TIME ZONE as part of the first one's zone. */
  private Node inZone(Node time, Expression zone) {
    if (zone instanceof TimezoneExpression next && next.getTimezoneExpressions().size() == 1) {
      Node first = inZone(time, next.getLeftExpression());
      return nested(1, () -> inZone(first, next.getTimezoneExpressions().get(0)));
    }
    return Node.Invoke.of("timezone", translate(zone), time);
  }

  private Node predicate(Expression expression) {
    if (expression instanceof NotExpression not) {
      return new Node.Not(translate(not.getExpression()));
    } else if (expression instanceof IsNullExpression test) {
      return not(test.isNot(), new Node.Same(translate(test.getLeftExpression()), NULL));
    } else if (expression instanceof IsUnknownExpression test) {
      return not(test.isNot(), new Node.Same(translate(test.getLeftExpression()), NULL));
    } else if (expression instanceof IsBooleanExpression test) {
      Node truth = new Node.Literal(test.isTrue());
      return not(test.isNot(), new Node.Same(translate(test.getLeftExpression()), truth));
    } else if (expression instanceof Between between) {
      return not(between.isNot(), between(between));
    } else if (expression instanceof InExpression in) {
      return not(in.isNot(), in(translate(in.getLeftExpression()), in.getRightExpression()));
    } else if (expression instanceof ExistsExpression exists
        && translate(exists.getRightExpression()) instanceof Node.Subquery subquery) {
      return not(exists.isNot(), new Node.Exists(subquery.query()));
    }
    if (expression instanceof LongValue slot) {
      // A slot where no value may stand is read as PostgreSQL's operator ? and a number.
      throw skeleton.errorAtSlot((int) slot.getValue());
    }
    String words = expression.getClass().getSimpleName().replaceAll("(?<=.)([A-Z])", " $1");
    throw Skeleton.unsupported("This " + words.toLowerCase(Locale.ROOT));
  }

  private Node between(Between between) {
    Node operand = translate(between.getLeftExpression());
    Node low = translate(between.getBetweenExpressionStart());
    Node high = translate(between.getBetweenExpressionEnd());
    requireNoComparison(between.getBetweenExpressionEnd());
    if (between.isUsingSymmetric()) {
      throw Skeleton.unsupported("BETWEEN SYMMETRIC");
    }
    return new Node.Between(operand, low, high);
  }

  /** Dialects differ on what "a BETWEEN b AND c = d" means. */
  static void requireNoComparison(Expression operand) {
    if (operand instanceof ComparisonOperator) {
      throw Failure.SYNTAX.because(
          "Syntax error: comparing the result of BETWEEN or LIKE needs parentheses.");
    }
  }

  private Node in(Node operand, Expression right) {
    if (right instanceof Select select) {
      return new Node.Quantified("=", false, operand, queries.query(select));
    }
    if (!(right instanceof ParenthesedExpressionList<?> list)) {
      throw Failure.SYNTAX.because("Syntax error: IN takes a list or a query in parentheses.");
    }
    return list.size() == 1 && list.get(0) instanceof Select select
        ? in(operand, select)
        : new Node.In(operand, all(list));
  }

  private Node choice(CaseExpression choice) {
    return new Node.Case(
        optional(choice.getSwitchExpression()),
        choice.getWhenClauses().stream().map(when -> translate(when.getWhenExpression())).toList(),
        choice.getWhenClauses().stream().map(when -> translate(when.getThenExpression())).toList(),
        choice.getElseExpression() == null ? NULL : translate(choice.getElseExpression()));
  }

  static Node not(boolean negated, Node node) {
    return negated ? new Node.Not(node) : node;
  }
}
