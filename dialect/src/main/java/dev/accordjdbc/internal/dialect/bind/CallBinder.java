package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Coalesce;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.function.Aggregates;
import dev.accordjdbc.internal.dialect.function.Functions;
import dev.accordjdbc.internal.dialect.function.ScalarFunction;
import dev.accordjdbc.internal.dialect.operator.AggregateCall;
import dev.accordjdbc.internal.dialect.operator.SortKey;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds calls of scalar and aggregate functions. */
final class CallBinder {
  private final ExpressionBinder binder;
  private final Typing typing;

  CallBinder(ExpressionBinder binder) {
    this.binder = binder;
    typing = binder.typing();
  }

  static @Nullable Object constant(Expr expr) {
    return expr instanceof Expr.Constant constant ? constant.value() : null;
  }

  Expr bind(Node.Invoke call) {
    if (call.over() != null) {
      return new WindowBinder(binder, this).bind(call, call.over());
    }
    if (Aggregates.isAggregate(call.name())) {
      return aggregate(call);
    }
    requireNoAggregateClauses(call);
    List<Node> arguments = call.arguments();
    return switch (call.name()) {
      case "coalesce", "ifnull", "nvl" -> coalesce(call);
      case Node.Invoke.ARRAY -> array(arguments);
      case "grouping" -> grouping(call);
      case "nextval" -> Apply.nextValue(sequence(call));
      case "currval" -> currentValue(sequence(call));
      case "setval" ->
          throw Failure.NOT_SUPPORTED.because(
              "setval is not supported. Use ALTER SEQUENCE ... RESTART WITH.");
      case "unnest", "generate_series" ->
          throw Failure.NOT_SUPPORTED.because(call.name() + " gives rows, so put it in FROM.");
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

  private Expr array(List<Node> nodes) {
    List<Expr> elements = typing.unify(binder.bindAll(nodes));
    DataType type = DataType.of(Kind.LIST, Typing.common(elements).freeze()).freeze();
    return new Apply("array", type, elements, (values, context) -> withoutNulls(values), false);
  }

  private static List<?> withoutNulls(@Nullable Object[] values) {
    List<?> elements = Arrays.asList(values);
    if (elements.contains(null)) {
      throw Failure.INVALID_DATA.because(
          "An array cannot hold NULL, since a Cassandra list cannot.");
    }
    return List.copyOf(elements);
  }

  private Expr grouping(Node.Invoke call) {
    requireArguments(call, 1, Integer.SIZE - 1);
    calls(call);
    return new Expr.GroupingRef(binder.bindAll(call.arguments()));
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
    if (!(binder.environment().literal(call.arguments().get(0)) instanceof String name)) {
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
    String called =
        call.name().equals("timezone") && arguments.size() == 2
            ? new Zoning(binder).functionFor(call.arguments().get(1), arguments.get(1).type())
            : call.name();
    ScalarFunction function =
        Functions.resolve(
            called, types(arguments), arguments.isEmpty() ? null : constant(arguments.get(0)));
    for (int i = 0; i < arguments.size(); i++) {
      arguments.set(i, typing.assume(arguments.get(i), function.parameterTypes().get(i)));
    }
    return new Apply(
        called,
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
    requireNone(inputs, Expr.GroupingRef.class, "An aggregate cannot contain GROUPING.");
    requireNone(inputs, Expr.WindowRef.class, "An aggregate cannot contain a window function.");
    List<AggregateCall> aggregates = calls(node).aggregates();
    if (!aggregates.contains(call)) {
      aggregates.add(call);
    }
    return new Expr.AggregateRef(
        aggregates.indexOf(call), node.name(), call.function().resultType());
  }

  AggregateCall call(Node.Invoke node) {
    boolean star =
        node.name().equals("count") && node.arguments().equals(List.of(new Node.Star(List.of())));
    List<Expr> arguments = star ? List.of() : binder.bindAll(node.arguments());
    if (node.name().equals("count") && arguments.size() > 1) {
      // COUNT(DISTINCT (a, b)) counts rows of values, which are never NULL themselves.
      arguments = List.of(binder.bind(new Node.Row(node.arguments())));
    }
    List<SortKey> order = binder.order(node.order());
    if (Aggregates.isOrderedSet(node.name())) {
      arguments = orderedSetArguments(node, arguments, order);
    }
    return new AggregateCall(
        node.name(), arguments, node.distinct(), order, binder.conditions(node.filter()));
  }

  /** The value that WITHIN GROUP sorts by, and then any fraction. */
  private List<Expr> orderedSetArguments(
      Node.Invoke node, List<Expr> fractions, List<SortKey> order) {
    if (order.size() != 1 || node.distinct() || !fractions.stream().allMatch(Exprs::isFixed)) {
      throw Failure.SYNTAX.because(
          node.name()
              + " needs WITHIN GROUP (ORDER BY one value), and its argument may read no column.");
    }
    return Lists.concat(
        SortKey.values(order),
        fractions.stream().map(f -> typing.convert(f, DataType.DECIMAL)).toList());
  }

  ExpressionBinder.Calls calls(Node.Invoke node) {
    ExpressionBinder.Calls calls = binder.calls();
    if (calls == null) {
      throw Failure.SYNTAX.because(
          node.name()
              + " is allowed only in a select list, HAVING or ORDER BY, since it needs many rows.");
    }
    return calls;
  }

  static void requireNone(List<Expr> exprs, Class<? extends Expr> kind, String message) {
    if (Exprs.contains(exprs, kind::isInstance)) {
      throw Failure.SYNTAX.because(message);
    }
  }

  static void requireNoAggregateClauses(Node.Invoke call) {
    if (call.distinct() || call.filter() != null || !call.order().isEmpty()) {
      throw Failure.UNKNOWN_FUNCTION.because(
          "There is no aggregate "
              + call.name()
              + ", and only aggregates take DISTINCT, ORDER BY or FILTER.");
    }
  }

  static void requireArguments(Node.Invoke call, int least, int most) {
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
