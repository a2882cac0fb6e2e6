package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.WindowElement;
import net.sf.jsqlparser.expression.WindowOffset;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import org.jspecify.annotations.Nullable;

/** Turns JSqlParser's function calls and windows into nodes. */
final class CallTranslator {
  private static final Node.Edge FIRST_ROW = new Node.Edge(-1, null);
  private static final Node.Edge LAST_ROW = new Node.Edge(1, null);
  private static final Node.Edge CURRENT_ROW = new Node.Edge(0, null);

  private final Skeleton skeleton;
  private final ExpressionTranslator expressions;
  private final QueryTranslator queries;

  CallTranslator(Skeleton skeleton, ExpressionTranslator expressions, QueryTranslator queries) {
    this.skeleton = skeleton;
    this.expressions = expressions;
    this.queries = queries;
  }

  static boolean isQuantifier(Function function) {
    return Set.of("any", "some", "all").contains(function.getName().toLowerCase(Locale.ROOT));
  }

  Node function(Function function) {
    if (function.getMultipartName().size() != 1) {
      throw Skeleton.unsupported("A function with a qualified name");
    }
    String name = function.getName();
    if (isQuantifier(function)) {
      throw Failure.SYNTAX.because(
          "Syntax error: ANY and ALL follow a comparison, and take one query or array.");
    }
    String called = name.equals("values") ? name : skeleton.name(name);
    List<Node> arguments = expressions.all(function.getParameters());
    if (called.equals("row") && !function.isDistinct() && function.getOrderByElements() == null) {
      return new Node.Row(arguments);
    }
    // The parser gives f((a, b)) the arguments of f(a, b), and only their class tells.
    boolean oneRow =
        function.getParameters() instanceof ParenthesedExpressionList<?> && arguments.size() > 1;
    return new Node.Invoke(
        called,
        oneRow ? List.of(new Node.Row(arguments)) : arguments,
        function.isDistinct(),
        queries.order(function.getOrderByElements()),
        null,
        null);
  }

  Node analytic(AnalyticExpression call) {
    if (call.getType() == AnalyticType.WITHIN_GROUP_OVER) {
      throw Skeleton.unsupported("WITHIN GROUP with OVER");
    }
    List<Node> arguments =
        Stream.of(call.getExpression(), call.getOffset(), call.getDefaultValue())
            .filter(Objects::nonNull)
            .map(expressions::translate)
            .toList();
    return new Node.Invoke(
        skeleton.name(call.getName()),
        arguments,
        call.isDistinct(),
        queries.order(
            call.getType() == AnalyticType.WITHIN_GROUP
                ? call.getOrderByElements()
                : call.getFuncOrderBy()),
        expressions.optional(call.getFilterExpression()),
        call.getType() == AnalyticType.OVER ? window(call) : null);
  }

  Node trim(TrimFunction trim) {
    TrimFunction.TrimSpecification side = trim.getTrimSpecification();
    String name =
        side == TrimFunction.TrimSpecification.LEADING
            ? "ltrim"
            : side == TrimFunction.TrimSpecification.TRAILING ? "rtrim" : "btrim";
    Node first = expressions.optional(trim.getExpression());
    Node second = expressions.optional(trim.getFromExpression());
    Stream<@Nullable Node> arguments =
        trim.isUsingFromKeyword() ? Stream.of(second, first) : Stream.of(first, second);
    return Node.Invoke.of(name, arguments.filter(Objects::nonNull).toArray(Node[]::new));
  }

  private Node.Over window(AnalyticExpression call) {
    WindowDefinition window =
        call.getWindowName() == null
            ? call.getWindowDefinition()
            : queries.window(skeleton.name(call.getWindowName()));
    ExpressionList<?> keys = window.getPartitionExpressionList();
    List<Node> partition = expressions.all(keys);
    List<QueryNode.Order> order = queries.order(window.getOrderByElements());
    WindowElement frame = window.getWindowElement();
    if (frame == null) {
      return new Node.Over(partition, order, Node.FrameUnit.RANGE, FIRST_ROW, CURRENT_ROW);
    }
    boolean ranged = frame.getRange() != null;
    Node.Edge start = edge(ranged ? frame.getRange().getStart() : frame.getOffset());
    Node.Edge end = ranged ? edge(frame.getRange().getEnd()) : CURRENT_ROW;
    if (start.equals(LAST_ROW) || end.equals(FIRST_ROW) || start.direction() > end.direction()) {
      throw Failure.SYNTAX.because("Syntax error: a window's frame cannot start after its end.");
    }
    return new Node.Over(
        partition, order, Node.FrameUnit.valueOf(frame.getType().name()), start, end);
  }

  private Node.Edge edge(WindowOffset offset) {
    Node distance = expressions.optional(offset.getExpression());
    return switch (offset.getType()) {
      case PRECEDING -> new Node.Edge(-1, distance);
      case FOLLOWING -> new Node.Edge(1, distance);
      case CURRENT -> CURRENT_ROW;
      case EXPR -> throw Skeleton.unsupported("A frame without PRECEDING or FOLLOWING");
    };
  }
}
