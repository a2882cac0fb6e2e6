package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.function.Aggregates;
import dev.accordjdbc.internal.dialect.operator.AggregateCall;
import dev.accordjdbc.internal.dialect.operator.SortKey;
import dev.accordjdbc.internal.dialect.operator.WindowCall;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/** Binds calls of window functions, with their frames. */
final class WindowBinder {
  private static final Node.Name KEY = new Node.Name(List.of("the key of ORDER BY"));

  private final ExpressionBinder binder;
  private final CallBinder calls;

  WindowBinder(ExpressionBinder binder, CallBinder calls) {
    this.binder = binder;
    this.calls = calls;
  }

  Expr bind(Node.Invoke node, Node.Over over) {
    AggregateCall call = calls.call(node);
    DataType type;
    if (Aggregates.isAggregate(node.name())) {
      type = call.function().resultType();
    } else {
      CallBinder.requireNoAggregateClauses(node);
      List<Expr> arguments = new ArrayList<>(call.arguments());
      type = typePositional(node, arguments);
      call = new AggregateCall(node.name(), arguments, false, List.of(), List.of());
    }
    List<SortKey> order = binder.order(over.order());
    WindowCall window =
        new WindowCall(
            call,
            binder.bindAll(over.partition()),
            order,
            over.unit() == Node.FrameUnit.ROWS,
            edge(over.start(), over.unit(), order),
            edge(over.end(), over.unit(), order));
    CallBinder.requireNone(
        window.inputs(), Expr.WindowRef.class, "A window function cannot contain another.");
    List<WindowCall> windows = calls.calls(node).windows();
    if (!windows.contains(window)) {
      windows.add(window);
    }
    return new Expr.WindowRef(windows.indexOf(window), node.name(), type);
  }

  /** Converts the arguments of a ranking or offset function, and gives the type of its result. */
  private DataType typePositional(Node.Invoke node, List<Expr> arguments) {
    switch (node.name()) {
      case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist" -> {
        CallBinder.requireArguments(node, 0, 0);
        return node.name().equals("percent_rank") || node.name().equals("cume_dist")
            ? DataType.DOUBLE
            : DataType.BIGINT;
      }
      case "ntile" -> {
        CallBinder.requireArguments(node, 1, 1);
        arguments.set(0, binder.typing().convert(arguments.get(0), DataType.BIGINT));
      }
      case "first_value", "last_value" -> CallBinder.requireArguments(node, 1, 1);
      case "nth_value" -> CallBinder.requireArguments(node, 2, 2);
      case "lag", "lead" -> CallBinder.requireArguments(node, 1, 3);
      default ->
          throw Failure.UNKNOWN_FUNCTION.because(
              "There is no window function " + node.name() + ".");
    }
    if (arguments.size() > 1) {
      arguments.set(1, binder.typing().convert(arguments.get(1), DataType.BIGINT));
    }
    if (arguments.size() > 2) {
      List<Expr> results = binder.typing().unify(List.of(arguments.get(0), arguments.get(2)));
      arguments.set(0, results.get(0));
      arguments.set(2, results.get(1));
    }
    return arguments.get(0).type();
  }

  private WindowCall.Edge edge(Node.Edge edge, Node.FrameUnit unit, List<SortKey> order) {
    Environment environment = binder.environment();
    Node distance = edge.distance();
    if (distance == null) {
      return new WindowCall.Edge(edge.direction(), null, null);
    }
    if (unit != Node.FrameUnit.RANGE) {
      return new WindowCall.Edge(edge.direction(), SelectBinder.count(distance, environment), null);
    }
    DataType type = order.size() == 1 ? order.get(0).value().type() : DataType.UNKNOWN;
    boolean time = type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
    if (!time && !type.kind().isNumber()) {
      throw Failure.SYNTAX.because(
          "RANGE with a distance needs ORDER BY one number, date or timestamp.");
    }
    // A number is widened, so that the edge may lie beyond the values of the key's type.
    Node key = type.kind().isExact() ? new Node.Cast(KEY, SqlType.of(DataType.DECIMAL)) : KEY;
    Node amount =
        time && environment.literal(distance) instanceof String
            ? new Node.Cast(distance, SqlType.of(DataType.DURATION))
            : distance;
    boolean adds = (edge.direction() > 0) != order.get(0).descending();
    Scope scope = Scope.of(List.of(), List.of(ResultColumn.computed(KEY.last(), type)), 0);
    Expr reach =
        new ExpressionBinder(environment, scope)
            .bind(new Node.Calculate(adds ? "+" : "-", key, amount));
    if (!Conversions.areComparable(reach.type(), type)) {
      throw Failure.TYPE_MISMATCH.because("The distance of RANGE must be a number or an interval.");
    }
    return new WindowCall.Edge(edge.direction(), null, reach);
  }
}
