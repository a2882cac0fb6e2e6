package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Between;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Comparison.Test;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.InList;
import dev.accordjdbc.internal.dialect.expr.Junction;
import dev.accordjdbc.internal.dialect.expr.LikePattern;
import dev.accordjdbc.internal.dialect.expr.SubqueryExpr;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.query.SelectBlock;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds conditions. Comparisons of rows become comparisons of their fields. */
final class PredicateBinder {
  private static final int MAX_EXPANDED_FIELDS = 16;

  private final ExpressionBinder binder;
  private final Typing typing;

  PredicateBinder(ExpressionBinder binder) {
    this.binder = binder;
    typing = binder.typing();
  }

  Expr bind(Node node) {
    if (node instanceof Node.Logical logical) {
      return Junction.of(
          logical.and(), logical.operands().stream().map(binder::condition).toList());
    } else if (node instanceof Node.Not not) {
      return not(not.operand());
    } else if (node instanceof Node.Compare compare) {
      return compare(Test.of(compare.operator()), compare.left(), compare.right());
    } else if (node instanceof Node.Same same) {
      return isNullTest(same)
          ? isNull(same.left(), false)
          : compare(Test.SAME, same.left(), same.right());
    } else if (node instanceof Node.Between between) {
      return between(between);
    } else if (node instanceof Node.Like like) {
      return like(like);
    } else if (node instanceof Node.In in) {
      return in(in);
    } else if (node instanceof Node.Exists exists) {
      ExpressionBinder.Inner inner = binder.subquery(exists.query());
      return new SubqueryExpr.Exists(inner.plan(inner.relation(), 0), inner.arguments());
    }
    Node.Quantified quantified = (Node.Quantified) node;
    Test test = Test.of(quantified.operator());
    return quantified.all() ? Apply.not(any(test.negated(), quantified)) : any(test, quantified);
  }

  private Expr not(Node operand) {
    if (operand instanceof Node.Same same && isNullTest(same)) {
      return isNull(same.left(), true);
    }
    Expr condition = binder.condition(operand);
    return condition instanceof Comparison c && c.test() != Test.SAME
        ? new Comparison(c.test().negated(), c.left(), c.right(), c.as())
        : Apply.not(condition);
  }

  private static boolean isNullTest(Node.Same same) {
    return same.right() instanceof Node.Literal literal && literal.value() == null;
  }

  /** A row IS NULL if every field is, and IS NOT NULL if none is. */
  private Expr isNull(Node operand, boolean negated) {
    List<Expr> tests = new ArrayList<>();
    for (Expr field : binder.bindAll(fields(operand))) {
      binder.environment().binding().parameters().acceptAny(field, DataType.UNKNOWN);
      Expr test = new Comparison(Test.SAME, field, Expr.Constant.NULL, field.type());
      tests.add(negated ? Apply.not(test) : test);
    }
    return Junction.of(true, tests);
  }

  private Expr compare(Test test, Node left, Node right) {
    if (!(left instanceof Node.Row first && right instanceof Node.Row second)) {
      return compare(test, binder.bind(left), binder.bind(right));
    }
    requireWidth(second.fields(), first.fields().size());
    List<Expr> a = binder.bindAll(first.fields());
    List<Expr> b = binder.bindAll(second.fields());
    if (test.isLowerBound() || test.isUpperBound()) {
      return compareInOrder(test, a, b);
    }
    return Junction.of(
        test != Test.UNEQUAL,
        IntStream.range(0, a.size()).mapToObj(i -> compare(test, a.get(i), b.get(i))).toList());
  }

  /** (a, b) > (x, y) is a >= x AND (a > x OR b > y), whose first part can bound a key. */
  private Expr compareInOrder(Test test, List<Expr> a, List<Expr> b) {
    boolean plain =
        Lists.concat(a, b).stream()
            .allMatch(field -> Exprs.isPure(field) && field.operands().isEmpty());
    if (!plain || a.size() > MAX_EXPANDED_FIELDS) {
      return compareFieldByField(test, a, b);
    }
    Expr rest = compare(test, a.get(a.size() - 1), b.get(a.size() - 1));
    for (int i = a.size() - 2; i >= 0; i--) {
      Expr strictly = compare(test.isLowerBound() ? Test.GREATER : Test.LESS, a.get(i), b.get(i));
      Expr loosely =
          compare(test.isLowerBound() ? Test.AT_LEAST : Test.AT_MOST, a.get(i), b.get(i));
      rest = Junction.of(true, List.of(loosely, Junction.of(false, List.of(strictly, rest))));
    }
    return rest;
  }

  /** Computes each field once. The first pair that differs or holds a NULL decides. */
  private Expr compareFieldByField(Test test, List<Expr> a, List<Expr> b) {
    List<Typing.Compared> pairs =
        IntStream.range(0, a.size())
            .mapToObj(i -> typing.comparable(List.of(a.get(i), b.get(i))))
            .toList();
    Apply.Body body =
        (values, context) -> {
          int order = 0;
          for (int i = 0; i < pairs.size() && order == 0; i++) {
            Object left = values[2 * i];
            Object right = values[2 * i + 1];
            if (left == null || right == null) {
              return null;
            }
            order = Values.order(pairs.get(i).as()).compare(left, right);
          }
          return test.accepts(order);
        };
    List<Expr> operands = pairs.stream().flatMap(pair -> pair.operands().stream()).toList();
    return new Apply("pairs " + test.symbol(), DataType.BOOLEAN, operands, body, false);
  }

  Expr compare(Test test, Expr left, Expr right) {
    Typing.Compared both = typing.comparable(List.of(left, right));
    return new Comparison(test, both.operands().get(0), both.operands().get(1), both.as());
  }

  private Expr between(Node.Between node) {
    if (fields(node.operand()).stream().allMatch(Node.Name.class::isInstance)) {
      return Junction.of(
          true,
          List.of(
              compare(Test.AT_LEAST, node.operand(), node.low()),
              compare(Test.AT_MOST, node.operand(), node.high())));
    }
    if (node.operand() instanceof Node.Row) {
      throw Failure.NOT_SUPPORTED.because(
          "A row before BETWEEN may hold only columns. Write two comparisons.");
    }
    Typing.Compared all =
        typing.comparable(binder.bindAll(List.of(node.operand(), node.low(), node.high())));
    return new Between(
        all.operands().get(0), all.operands().get(1), all.operands().get(2), all.as());
  }

  private Expr like(Node.Like node) {
    Node escape = node.escape() == null ? new Node.Literal("") : node.escape();
    List<Expr> operands =
        Stream.of(node.text(), node.pattern(), escape)
            .map(operand -> typing.convert(binder.bind(operand), DataType.TEXT))
            .toList();
    Apply.Body body =
        (values, context) ->
            (values[0] instanceof String text
                    && values[1] instanceof String pattern
                    && values[2] instanceof String escaper)
                ? Boolean.valueOf(LikePattern.matches(text, pattern, escaper, node.ignoreCase()))
                : null;
    return new Apply(node.ignoreCase() ? "ilike" : "like", DataType.BOOLEAN, operands, body, false);
  }

  private Expr in(Node.In node) {
    int width = fields(node.operand()).size();
    List<List<Expr>> rows = new ArrayList<>();
    for (Node row : Lists.concat(List.of(node.operand()), node.candidates())) {
      rows.add(binder.bindAll(requireWidth(width == 1 ? List.of(row) : fields(row), width)));
    }
    Expr[] operands = new Expr[rows.size() * width];
    for (int field = 0; field < width; field++) {
      int place = field;
      List<Expr> column =
          typing.comparable(rows.stream().map(row -> row.get(place)).toList()).operands();
      for (int row = 0; row < rows.size(); row++) {
        operands[row * width + field] = column.get(row);
      }
    }
    return new InList(width, List.of(operands));
  }

  private Expr any(Test test, Node.Quantified node) {
    List<Expr> operand = binder.bindAll(fields(node.operand()));
    ExpressionBinder.Inner inner = binder.subquery(node.query());
    inner.requireWidth(operand.size());
    if (operand.size() > 1 && test != Test.EQUAL) {
      throw Failure.NOT_SUPPORTED.because(
          "A row can be compared with a query only by IN or NOT IN.");
    }
    Relation relation = inner.relation();
    List<Expr> tested = new ArrayList<>();
    List<Expr> candidates = new ArrayList<>();
    DataType as = DataType.UNKNOWN;
    for (Expr reference : relation.references()) {
      Typing.Compared both = typing.comparable(List.of(operand.get(tested.size()), reference));
      tested.add(both.operands().get(0));
      candidates.add(both.operands().get(1));
      as = both.as();
    }
    Relation converted =
        candidates.equals(relation.references())
            ? relation
            : SelectBlock.project(relation, relation.columns(), candidates);
    return new SubqueryExpr.Any(
        test, tested, as, inner.plan(converted, tested.size()), inner.arguments());
  }

  private static List<Node> fields(Node node) {
    return node instanceof Node.Row row && !row.fields().isEmpty() ? row.fields() : List.of(node);
  }

  private static List<Node> requireWidth(List<Node> fields, int width) {
    if (fields.size() != width || width == 0) {
      throw Failure.SYNTAX.because(
          "A row of " + width + " values is compared with one of " + fields.size() + ".");
    }
    return fields;
  }
}
