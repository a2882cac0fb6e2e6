package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Coalesce;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.function.Aggregates;
import dev.accordjdbc.internal.dialect.function.Functions;
import dev.accordjdbc.internal.dialect.function.ScalarFunction;
import dev.accordjdbc.internal.dialect.operator.AggregateCall;
import dev.accordjdbc.internal.dialect.operator.WindowCall;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds calls of scalar, aggregate and window functions. */
final class CallBinder {
  private final ExpressionBinder binder;
  private final Typing typing;

  CallBinder(ExpressionBinder binder) {
    this.binder = binder;
    typing = binder.typing();
  }

  static Expr nextValue(TableName sequence) {
    return new Apply(
        "nextval " + sequence,
        DataType.BIGINT,
        List.of(),
        (values, context) -> context.nextValue(sequence),
        true);
  }

  static @Nullable Object constant(Expr expr) {
    return expr instanceof Expr.Constant constant ? constant.value() : null;
  }

  Expr bind(Node.Invoke call) {
    if (call.over() != null) {
      return window(call, call.over());
    }
    if (Aggregates.isAggregate(call.name())) {
      return aggregate(call);
    }
    requireNoAggregateClauses(call);
    List<Node> arguments = call.arguments();
    return switch (call.name()) {
      case "coalesce", "ifnull", "nvl" -> coalesce(call);
      case "row" -> binder.bind(new Node.Row(arguments));
      case "nextval" -> nextValue(sequence(call));
      case "currval" -> currentValue(sequence(call));
      case "current_schema" ->
          new Expr.Constant(binder.environment().binding().options().keyspace(), DataType.TEXT);
      case "values" -> proposed(call);
      default -> scalar(call);
    };
  }

  private Expr coalesce(Node.Invoke call) {
    requireArguments(call, 1, Integer.MAX_VALUE);
    List<Expr> operands = typing.unify(binder.bindAll(call.arguments()));
    return new Coalesce(operands, operands.get(0).type());
  }

  private static Expr currentValue(TableName sequence) {
    return new Apply(
        "currval " + sequence,
        DataType.BIGINT,
        List.of(),
        (values, context) -> context.currentValue(sequence),
        true);
  }

  private TableName sequence(Node.Invoke call) {
    requireArguments(call, 1, 1);
    if (!(call.arguments().get(0) instanceof Node.Literal literal
        && literal.value() instanceof String name)) {
      throw Failure.NOT_SUPPORTED.because(
          call.name() + " takes the name of a sequence as a literal string.");
    }
    TokenReader reader = new TokenReader(Lexer.statement(name));
    TableName sequence = reader.tableName(binder.environment().keyspace());
    reader.expectEnd();
    return sequence;
  }

  /** VALUES(column) in ON DUPLICATE KEY UPDATE. */
  private Expr proposed(Node.Invoke call) {
    if (call.arguments().size() != 1 || !(call.arguments().get(0) instanceof Node.Name column)) {
      throw Failure.SYNTAX.because("Syntax error: VALUES in an expression takes one column.");
    }
    return binder.bind(new Node.Name(List.of("excluded", column.last())));
  }

  private Expr scalar(Node.Invoke call) {
    List<Expr> arguments = new ArrayList<>();
    for (Node argument : call.arguments()) {
      Node.Name word =
          arguments.isEmpty()
                  && Functions.takesUnit(call.name())
                  && argument instanceof Node.Name name
              ? name
              : null;
      // A column may supply the unit, except to the functions whose syntax has a bare word there.
      boolean unit =
          word != null && (!call.name().equals("date_trunc") || binder.find(word) == null);
      arguments.add(word != null && unit ? Expr.Constant.of(word.last()) : binder.bind(argument));
    }
    ScalarFunction function =
        Functions.resolve(
            call.name(), types(arguments), arguments.isEmpty() ? null : constant(arguments.get(0)));
    for (int i = 0; i < arguments.size(); i++) {
      arguments.set(i, typing.assume(arguments.get(i), function.parameterTypes().get(i)));
    }
    return new Apply(
        call.name(),
        function.resultType(),
        List.copyOf(arguments),
        function::apply,
        !function.deterministic());
  }

  private Expr aggregate(Node.Invoke node) {
    Correlation correlation = binder.environment().correlation();
    int mark = correlation.size();
    AggregateCall call = call(node);
    List<Expr> inputs = call.inputs();
    if (Exprs.columns(inputs).isEmpty() && inputs.stream().anyMatch(Exprs::isCorrelated)) {
      // SQL gives an aggregate to the query whose columns it reads.
      return correlation.bindOutside(node, mark);
    }
    requireNone(inputs, Expr.AggregateRef.class, "An aggregate cannot contain another.");
    requireNone(inputs, Expr.WindowRef.class, "An aggregate cannot contain a window function.");
    List<AggregateCall> aggregates = calls(node).aggregates();
    if (!aggregates.contains(call)) {
      aggregates.add(call);
    }
    return new Expr.AggregateRef(
        aggregates.indexOf(call), node.name(), call.function().resultType());
  }

  private AggregateCall call(Node.Invoke node) {
    boolean star =
        node.name().equals("count") && node.arguments().equals(List.of(new Node.Star(List.of())));
    List<Expr> arguments = star ? List.of() : binder.bindAll(node.arguments());
    if (node.name().equals("count") && arguments.size() > 1) {
      // COUNT(DISTINCT (a, b)) counts rows of values, which are never NULL themselves.
      arguments = List.of(binder.bind(new Node.Row(node.arguments())));
    }
    return new AggregateCall(
        node.name(),
        arguments,
        node.distinct(),
        binder.order(node.order()),
        binder.conditions(node.filter()));
  }

  private Expr window(Node.Invoke node, Node.Over over) {
    AggregateCall call = call(node);
    DataType type;
    if (Aggregates.isAggregate(node.name())) {
      type = call.function().resultType();
    } else {
      requireNoAggregateClauses(node);
      List<Expr> arguments = new ArrayList<>(call.arguments());
      type = typePositional(node, arguments);
      call = new AggregateCall(node.name(), arguments, false, List.of(), List.of());
    }
    WindowCall window =
        new WindowCall(
            call,
            binder.bindAll(over.partition()),
            binder.order(over.order()),
            over.countsRows(),
            edge(over.start()),
            edge(over.end()));
    requireNone(window.inputs(), Expr.WindowRef.class, "A window function cannot contain another.");
    List<WindowCall> windows = calls(node).windows();
    if (!windows.contains(window)) {
      windows.add(window);
    }
    return new Expr.WindowRef(windows.indexOf(window), node.name(), type);
  }

  /** Converts the arguments of a ranking or offset function, and gives the type of its result. */
  private DataType typePositional(Node.Invoke node, List<Expr> arguments) {
    switch (node.name()) {
      case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist" -> {
        requireArguments(node, 0, 0);
        return node.name().equals("percent_rank") || node.name().equals("cume_dist")
            ? DataType.DOUBLE
            : DataType.BIGINT;
      }
      case "ntile" -> {
        requireArguments(node, 1, 1);
        arguments.set(0, typing.convert(arguments.get(0), DataType.BIGINT));
      }
      case "first_value", "last_value" -> requireArguments(node, 1, 1);
      case "nth_value" -> requireArguments(node, 2, 2);
      case "lag", "lead" -> requireArguments(node, 1, 3);
      default ->
          throw Failure.UNKNOWN_FUNCTION.because(
              "There is no window function " + node.name() + ".");
    }
    if (arguments.size() > 1) {
      arguments.set(1, typing.convert(arguments.get(1), DataType.BIGINT));
    }
    if (arguments.size() > 2) {
      List<Expr> results = typing.unify(List.of(arguments.get(0), arguments.get(2)));
      arguments.set(0, results.get(0));
      arguments.set(2, results.get(1));
    }
    return arguments.get(0).type();
  }

  private WindowCall.Edge edge(Node.Edge edge) {
    Node distance = edge.distance();
    return new WindowCall.Edge(
        edge.direction(),
        distance == null ? null : SelectBinder.count(distance, binder.environment()));
  }

  private ExpressionBinder.Calls calls(Node.Invoke node) {
    ExpressionBinder.Calls calls = binder.calls();
    if (calls == null) {
      throw Failure.SYNTAX.because(
          node.name()
              + " is allowed only in a select list, HAVING or ORDER BY, since it needs many rows.");
    }
    return calls;
  }

  static void requireNone(List<Expr> exprs, Class<? extends Expr> kind, String message) {
    if (exprs.stream().anyMatch(expr -> Exprs.contains(expr, kind::isInstance))) {
      throw Failure.SYNTAX.because(message);
    }
  }

  private static void requireNoAggregateClauses(Node.Invoke call) {
    if (call.distinct() || call.filter() != null || !call.order().isEmpty()) {
      throw Failure.UNKNOWN_FUNCTION.because(
          "There is no aggregate "
              + call.name()
              + ", and only aggregates take DISTINCT, ORDER BY or FILTER.");
    }
  }

  private static void requireArguments(Node.Invoke call, int least, int most) {
    int count = call.arguments().size();
    if (count < least || count > most) {
      throw Failure.UNKNOWN_FUNCTION.because(
          call.name() + " does not take " + count + " arguments.");
    }
  }

  private static List<DataType> types(List<Expr> exprs) {
    return exprs.stream().map(Expr::type).toList();
  }
}
