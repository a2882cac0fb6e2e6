package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Choice;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.SubqueryExpr;
import dev.accordjdbc.internal.dialect.function.Arithmetic;
import dev.accordjdbc.internal.dialect.function.Operation;
import dev.accordjdbc.internal.dialect.operator.AggregateCall;
import dev.accordjdbc.internal.dialect.operator.SortKey;
import dev.accordjdbc.internal.dialect.operator.WindowCall;
import dev.accordjdbc.internal.dialect.query.Demand;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. */
public final class ExpressionBinder {
  /** Where the aggregates and window functions of a query are collected. */
  record Calls(List<AggregateCall> aggregates, List<WindowCall> windows) {}

  private final Environment environment;
  private final Scope scope;
  private final @Nullable Calls calls;
  private final Scope aliases;
  private final Typing typing;

  /** For a clause that allows no aggregates. */
  public ExpressionBinder(Environment environment, Scope scope) {
    this(environment, scope, null, Scope.EMPTY);
  }

  ExpressionBinder(Environment environment, Scope scope, @Nullable Calls calls, Scope aliases) {
    this.environment = environment;
    this.scope = scope;
    this.calls = calls;
    this.aliases = aliases;
    typing = new Typing(environment.binding().parameters());
  }

  Environment environment() {
    return environment;
  }

  Typing typing() {
    return typing;
  }

  @Nullable Calls calls() {
    return calls;
  }

  public Expr condition(Node node) {
    return typing.condition(bind(node));
  }

  /** The conditions that must all hold for a WHERE, ON or HAVING, if there is one. */
  public List<Expr> conditions(@Nullable Node node) {
    return node == null ? List.of() : Exprs.conjuncts(condition(node));
  }

  /** A value to be stored in the column. The caller makes it fit. */
  public Expr valueFor(Column column, Node node) {
    boolean holdsUuids = column.type().kind().valueClass() == UUID.class;
    // In CQL, now() is a timeuuid.
    Expr value =
        bind(
            holdsUuids && node.equals(Node.Invoke.of("now"))
                ? Node.Invoke.of("current_timeuuid")
                : node);
    environment.binding().parameters().acceptAny(value, column.type());
    DataType type = column.type();
    checkAssignable(value.type(), column);
    // SQL rounds what it computes, but a bound 1.5 for an int is a mistake.
    return value instanceof Expr.Argument
            && (type.kind().isInteger() || !type.arguments().isEmpty())
        ? Apply.unary("exactly", type, value, bound -> lossless(bound, column))
        : value;
  }

  private static @Nullable Object lossless(Object value, Column column) {
    try {
      return Conversions.lossless(value, column.type());
    } catch (DbException e) {
      throw ColumnValues.failureIn(column, e);
    }
  }

  public static void checkAssignable(DataType type, Column column) {
    if (!Conversions.areComparable(type, column.type()) && column.type().arguments().isEmpty()) {
      throw Failure.TYPE_MISMATCH.because(
          "The column "
              + column.name()
              + " of type "
              + column.type()
              + " cannot hold a "
              + type
              + ". Use CAST.");
    }
  }

  List<Expr> bindAll(List<Node> nodes) {
    return Lists.map(nodes, this::bind);
  }

  /** The direction of each key, with its value bound. */
  List<SortKey> order(List<QueryNode.Order> keys) {
    return keys.stream()
        .map(k -> new SortKey(bind(k.value()), k.descending(), k.nullsFirst()))
        .toList();
  }

  public Expr bind(Node node) {
    if (node instanceof Node.Name name) {
      Expr found = find(name);
      if (found == null) {
        throw scope.unknown(name);
      }
      return found;
    } else if (node instanceof Node.Literal || node instanceof Node.LiteralRef) {
      return Expr.Constant.of(environment.literal(node));
    } else if (node instanceof Node.Marker marker) {
      return environment.binding().parameters().marker(marker.index());
    } else if (node instanceof Node.Calculate calculation) {
      return calculate(calculation);
    } else if (node instanceof Node.Negate negation) {
      Expr operand = bind(negation.operand());
      return operand.equals(Expr.Constant.NULL)
          ? operand
          : Apply.unary("-", Arithmetic.negatedType(operand.type()), operand, Arithmetic::negate);
    } else if (node instanceof Node.Invoke call) {
      return new CallBinder(this).bind(call);
    } else if (node instanceof Node.NextValue next) {
      return Apply.nextValue(environment.qualify(next.sequence()));
    } else if (node instanceof Node.Case choice) {
      return choice(choice);
    } else if (node instanceof Node.Cast cast) {
      Expr operand = bind(cast.operand());
      environment.binding().parameters().acceptAny(operand, cast.type().type());
      return cast(operand, cast.type());
    } else if (node instanceof Node.Subquery subquery) {
      return scalar(subquery(subquery.query()));
    } else if (node instanceof Node.Row row) {
      List<Expr> fields = bindAll(row.fields());
      DataType type =
          DataType.of(Kind.TUPLE, fields.stream().map(Expr::type).toArray(DataType[]::new));
      return new Apply(
          "row", type, fields, (values, context) -> new Fields(Arrays.asList(values)), false);
    } else if (node instanceof Node.Star || node instanceof Node.Default) {
      throw Failure.SYNTAX.because(
          "Syntax error: "
              + (node instanceof Node.Star ? "*" : "DEFAULT")
              + " cannot be part of an expression.");
    }
    return new PredicateBinder(this).bind(node);
  }

  /** A column of this query, an alias of its select list, or a column of a query around it. */
  @Nullable Expr find(Node.Name name) {
    Scope.Visible column = scope.find(name);
    column = column != null ? column : aliases.find(name);
    Expr found = column != null ? column.value() : environment.correlation().find(name);
    return found != null || name.qualifier().isEmpty() ? found : field(name);
  }

  /** A field of a column of a user-defined type. */
  private @Nullable Expr field(Node.Name name) {
    Scope.Visible owner = scope.find(new Node.Name(name.qualifier()));
    int index = owner == null ? -1 : owner.value().type().fieldNames().indexOf(name.last());
    if (owner == null || index < 0) {
      return null;
    }
    DataType type = owner.value().type().arguments().get(index);
    return Apply.unary(
        "field " + name.last(), type, owner.value(), value -> ((Fields) value).get(index));
  }

  private static Expr cast(Expr operand, SqlType type) {
    String size =
        type.precision() == null && type.scale() == null
            ? ""
            : "[" + type.precision() + "," + type.scale() + "]";
    return size.isEmpty() && operand.type().equals(type.type())
        ? operand
        : Apply.unary("cast" + size, type.type(), operand, type::cast);
  }

  private Expr calculate(Node.Calculate node) {
    Expr left = bind(node.left());
    Expr right = bind(node.right());
    Object constant =
        Stream.of(right, left)
            .map(CallBinder::constant)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    Operation operation =
        Arithmetic.resolve(node.operator().charAt(0), left.type(), right.type(), constant);
    boolean untyped = left.type().kind() == Kind.UNKNOWN && right.type().kind() == Kind.UNKNOWN;
    return new Apply(
        node.operator(),
        operation.resultType(),
        untyped
            ? List.of(left, right)
            : List.of(
                typing.assume(left, operation.leftType()),
                typing.assume(right, operation.rightType())),
        (values, context) -> operation.apply(values[0], values[1]),
        false);
  }

  private Expr choice(Node.Case node) {
    List<Expr> tests =
        node.operand() == null
            ? Lists.concat(
                List.of(Expr.Constant.of(true)),
                node.whens().stream().map(this::condition).toList())
            : typing
                .comparable(bindAll(Lists.concat(List.of(node.operand()), node.whens())))
                .operands();
    List<Expr> results =
        typing.unify(bindAll(Lists.concat(List.of(node.otherwise()), node.thens())));
    return new Choice(
        tests.get(0),
        tests.subList(1, tests.size()),
        results.subList(1, results.size()),
        results.get(0),
        results.get(0).type());
  }

  /** A query inside an expression, with the values that it takes from this one. */
  record Inner(Binding binding, Relation relation, List<Expr> arguments) {
    Operator plan(Relation rows, int neededColumns) {
      Operator plan = rows.plan(Demand.all(neededColumns, !arguments.isEmpty()));
      binding.subqueries().add(plan);
      return plan;
    }

    void requireWidth(int width) {
      if (relation.columns().size() != width) {
        throw Failure.SYNTAX.because(
            "A subquery has "
                + relation.columns().size()
                + " columns where its place takes "
                + width
                + ".");
      }
    }
  }

  Inner subquery(QueryNode query) {
    environment.binding().countRelation();
    Correlation correlation = new Correlation(this);
    Relation relation = QueryBinder.bind(query, environment.with(correlation));
    return new Inner(environment.binding(), relation, correlation.arguments());
  }

  private static Expr scalar(Inner inner) {
    inner.requireWidth(1);
    DataType type = inner.relation.columns().get(0).type();
    return new SubqueryExpr.Scalar(inner.plan(inner.relation, 1), inner.arguments, type);
  }
}
