package dev.accordjdbc.internal.dialect.expr;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Lists;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Inspects and rewrites expressions. */
public final class Exprs {
  private Exprs() {}

  public static boolean contains(Expr expr, Predicate<Expr> test) {
    return test.test(expr) || contains(expr.operands(), test);
  }

  public static boolean contains(List<Expr> exprs, Predicate<Expr> test) {
    for (int i = 0; i < exprs.size(); i++) {
      if (contains(exprs.get(i), test)) {
        return true;
      }
    }
    return false;
  }

  /** Replaces the largest parts for which the rule gives a replacement. */
  public static Expr rewrite(Expr expr, Function<Expr, @Nullable Expr> rule) {
    Expr replacement = rule.apply(expr);
    if (replacement != null) {
      return replacement;
    }
    return expr.operands().isEmpty() ? expr : expr.with(rewrite(expr.operands(), rule));
  }

  public static List<Expr> rewrite(List<Expr> exprs, Function<Expr, @Nullable Expr> rule) {
    return Lists.map(exprs, expr -> rewrite(expr, rule));
  }

  /** The expressions for a row whose columns lie this much further right. */
  public static List<Expr> shift(List<Expr> exprs, int distance) {
    return distance == 0
        ? exprs
        : rewrite(
            exprs,
            part ->
                part instanceof Expr.ColumnRef column
                    ? new Expr.ColumnRef(column.index() + distance, column.name(), column.type())
                    : null);
  }

  /** The indexes of the columns that it reads. */
  public static BitSet columns(Expr expr) {
    return columns(List.of(expr));
  }

  public static BitSet columns(List<Expr> exprs) {
    BitSet columns = new BitSet();
    addColumns(exprs, columns);
    return columns;
  }

  private static void addColumns(List<Expr> exprs, BitSet columns) {
    for (int i = 0; i < exprs.size(); i++) {
      Expr expr = exprs.get(i);
      if (expr instanceof Expr.ColumnRef column) {
        columns.set(column.index());
      }
      addColumns(expr.operands(), columns);
    }
  }

  /** Whether two evaluations on one row may differ. */
  public static boolean isVolatile(Expr expr) {
    return contains(expr, part -> part instanceof Apply apply && apply.isVolatile());
  }

  /** Whether it has one value for all rows of one run of its query. */
  public static boolean isFixed(Expr expr) {
    return !isVolatile(expr)
        && !contains(
            expr,
            part ->
                part instanceof Expr.ColumnRef
                    || part instanceof Expr.AggregateRef
                    || part instanceof Expr.WindowRef);
  }

  public static boolean isCorrelated(Expr expr) {
    return contains(expr, Expr.OuterRef.class::isInstance);
  }

  /** Whether evaluating it reads no table and generates no value. */
  public static boolean isPure(Expr expr) {
    return !isVolatile(expr) && !contains(expr, SubqueryExpr.class::isInstance);
  }

  /** The conditions that must all hold for this one to hold. */
  public static List<Expr> conjuncts(Expr condition) {
    return condition instanceof Junction junction && junction.and()
        ? junction.operands()
        : List.of(condition);
  }

  public static boolean allHold(List<Expr> conditions, @Nullable Object[] row, Run run) {
    for (int i = 0; i < conditions.size(); i++) {
      if (!conditions.get(i).holds(row, run)) {
        return false;
      }
    }
    return true;
  }

  public static @Nullable Object[] evalAll(List<Expr> exprs, @Nullable Object[] row, Run run) {
    @Nullable Object[] values = new Object[exprs.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = exprs.get(i).eval(row, run);
    }
    return values;
  }

  public static String join(List<?> parts, String separator) {
    return parts.stream().map(Object::toString).collect(joining(separator));
  }
}
