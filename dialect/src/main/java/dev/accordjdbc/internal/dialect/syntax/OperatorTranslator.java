package dev.accordjdbc.internal.dialect.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.AnyType;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;

/** Turns JSqlParser's operators of two operands into nodes, with SQL's precedence. */
final class OperatorTranslator {
  /** The functions of the operators that bind less tightly than arithmetic. */
  private static final Set<String> LOOSE = Set.of("||", "bitand", "bitor");

  private final ExpressionTranslator expressions;
  private final QueryTranslator queries;

  OperatorTranslator(ExpressionTranslator expressions, QueryTranslator queries) {
    this.expressions = expressions;
    this.queries = queries;
  }

  Node binary(BinaryExpression binary) {
    if (binary instanceof AndExpression || binary instanceof OrExpression) {
      return logical(binary);
    }
    String operator =
        binary.getStringExpression().equals("!=") ? "<>" : binary.getStringExpression();
    Node left = expressions.translate(binary.getLeftExpression());
    if (binary.getRightExpression() instanceof AnyComparisonExpression any) {
      return quantified(
          operator, any.getAnyType() == AnyType.ALL, left, queries.query(any.getSelect()));
    }
    if (binary.getRightExpression() instanceof Function any
        && CallTranslator.isQuantifier(any)
        && any.getParameters() != null
        && any.getParameters().size() == 1) {
      QueryNode elements =
          new QueryNode.Elements(expressions.translate(any.getParameters().get(0)), true);
      return quantified(operator, any.getName().equals("all"), left, elements);
    }
    Node right = expressions.translate(binary.getRightExpression());
    if (binary instanceof LikeExpression like) {
      ExpressionTranslator.requireNoComparison(like.getRightExpression());
      boolean ignoreCase = like.getLikeKeyWord() == LikeExpression.KeyWord.ILIKE;
      return ExpressionTranslator.not(
          like.isNot(),
          new Node.Like(left, right, expressions.optional(like.getEscape()), ignoreCase));
    }
    if (binary instanceof IsDistinctExpression distinct) {
      return ExpressionTranslator.not(!distinct.isNot(), new Node.Same(left, right));
    }
    return switch (operator) {
      case "=", "<>", "<", "<=", ">", ">=" -> new Node.Compare(operator, left, right);
      case "+", "-", "*", "/", "%" -> calculation(operator, binary, left, right);
      case "||" -> Node.Invoke.of("||", left, right);
      case "^" -> power(binary, left, right);
      case "~", "~*", "!~", "!~*" ->
          ExpressionTranslator.not(
              operator.startsWith("!"),
              Node.Invoke.of(
                  "regexp_like",
                  left,
                  right,
                  new Node.Literal(operator.endsWith("*") ? "i" : "c")));
      case "&" -> Node.Invoke.of("bitand", left, right);
      case "|" -> Node.Invoke.of("bitor", left, right);
      default -> throw Skeleton.unsupported("The operator " + operator);
    };
  }

  private static Node quantified(String operator, boolean all, Node operand, QueryNode query) {
    if (!Set.of("=", "<>", "<", "<=", ">", ">=").contains(operator)) {
      throw Skeleton.unsupported("ANY or ALL after " + operator);
    }
    return new Node.Quantified(operator, all, operand, query);
  }

  /** JSqlParser reads a || b + c and a | b + c from left to right; in SQL the sum binds tighter. */
  private static Node calculation(String operator, BinaryExpression binary, Node left, Node right) {
    if (binary.getLeftExpression() instanceof BinaryExpression
        && left instanceof Node.Invoke joined
        && LOOSE.contains(joined.name())) {
      Node sum = new Node.Calculate(operator, joined.arguments().get(1), right);
      return Node.Invoke.of(joined.name(), joined.arguments().get(0), sum);
    }
    return new Node.Calculate(operator, left, right);
  }

  /** It reads a * b ^ c in the same way, where the power binds tighter. */
  private static Node power(BinaryExpression binary, Node left, Node right) {
    return binary.getLeftExpression() instanceof BinaryExpression
            && left instanceof Node.Calculate product
        ? new Node.Calculate(
            product.operator(), product.left(), Node.Invoke.of("power", product.right(), right))
        : Node.Invoke.of("power", left, right);
  }

  /** Walks a chain of one connective in a loop, since generated SQL has thousands of terms. */
  private Node logical(BinaryExpression chain) {
    Deque<Expression> operands = new ArrayDeque<>();
    Expression rest = chain;
    while (rest.getClass() == chain.getClass()) {
      operands.push(((BinaryExpression) rest).getRightExpression());
      rest = ((BinaryExpression) rest).getLeftExpression();
    }
    operands.push(rest);
    return new Node.Logical(chain instanceof AndExpression, expressions.all(List.copyOf(operands)));
  }
}
