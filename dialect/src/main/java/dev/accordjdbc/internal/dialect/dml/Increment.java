package dev.accordjdbc.internal.dialect.dml;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.Bound;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An assignment like "n = n - ?" whose statement asks nothing of n but a range. The server can do
 * it, so that transactions on a hot row do not conflict.
 */
record Increment(Column column, boolean subtracts, Expr amount, List<Comparison> bounds) {
  static List<Increment> find(
      Table table, RowRules rules, Assignments assignments, List<Expr> conditions) {
    List<Increment> increments = new ArrayList<>();
    for (int i = 0; i < assignments.columns().size() && !assignments.changesKey(); i++) {
      Column column = assignments.columns().get(i);
      List<Expr> others = new ArrayList<>(assignments.values());
      Increment increment = of(column, others.remove(i), conditions);
      if (increment != null
          && !Exprs.columns(others).get(column.index())
          && !isConstrained(table, rules, column)) {
        increments.add(increment);
      }
    }
    return increments;
  }

  private static @Nullable Increment of(Column column, Expr value, List<Expr> conditions) {
    if (!column.type().kind().isExact()
        || column.role() != Column.Role.REGULAR
        || !(value instanceof Apply sum && Set.of("+", "-").contains(sum.name()))
        || sum.operands().size() != 2
        || !sum.type().kind().isExact()) {
      return null;
    }
    boolean subtracts = sum.name().equals("-");
    int place = sum.operands().indexOf(Expr.ColumnRef.of(column));
    if (place < 0 || (subtracts && place != 0) || !isGiven(sum.operands().get(1 - place))) {
      return null;
    }
    List<Comparison> bounds = new ArrayList<>();
    for (Expr condition : conditions) {
      if (Exprs.columns(condition).get(column.index())) {
        Comparison bound = Comparison.ofColumn(condition);
        if (bound == null
            || !(bound.test().isLowerBound() || bound.test().isUpperBound())
            || !isGiven(bound.right())) {
          return null;
        }
        bounds.add(bound);
      }
    }
    return new Increment(column, subtracts, sum.operands().get(1 - place), bounds);
  }

  private static boolean isGiven(Expr expr) {
    return Exprs.isFixed(expr) && Exprs.isPure(expr);
  }

  private static boolean isConstrained(Table table, RowRules rules, Column column) {
    return !rules.checkedWith(Targets.indexes(List.of(column))).isEmpty()
        || table.definition().constraints().stream()
            .anyMatch(
                c ->
                    (c instanceof Constraint.Unique unique
                            && unique.columns().contains(column.name()))
                        || (c instanceof Constraint.ForeignKey key
                            && key.columns().contains(column.name())));
  }

  /** Null if the values do not allow it, as when the sum would be rounded. */
  @Nullable Adjustment adjustment(Run run) {
    BigDecimal delta = number(amount, run);
    if (delta == null) {
      return null;
    }
    delta = subtracts ? delta.negate() : delta;
    Bound lower = null;
    Bound upper = null;
    Integer precision = column.rules().precision();
    if (precision != null) {
      int scale = requireNonNullElse(column.rules().scale(), 0);
      if (delta.stripTrailingZeros().scale() > scale) {
        return null;
      }
      delta = delta.setScale(scale);
      BigDecimal tooLarge = BigDecimal.TEN.pow(precision - scale);
      lower = new Bound(tooLarge.negate().subtract(delta), false);
      upper = new Bound(tooLarge.subtract(delta), false);
    }
    for (Comparison comparison : bounds) {
      Object value = Conversions.exactly(number(comparison.right(), run), column.type());
      if (value == null) {
        return null;
      }
      Bound bound = new Bound(value, comparison.test().accepts(0));
      if (comparison.test().isLowerBound()) {
        lower = tighter(lower, bound, 1);
      } else {
        upper = tighter(upper, bound, -1);
      }
    }
    Object exact = Conversions.exactly(delta, column.type());
    return exact == null ? null : new Adjustment(column, exact, lower, upper);
  }

  /** An adjustment with the same ends as the real one, and stand-ins for its numbers. */
  Adjustment outline() {
    boolean sized = column.rules().precision() != null;
    Bound lower = sized ? new Bound(0, false) : null;
    Bound upper = sized ? new Bound(2, false) : null;
    for (Comparison comparison : bounds) {
      Bound bound = new Bound(1, comparison.test().accepts(0));
      lower = comparison.test().isLowerBound() ? bound : lower;
      upper = comparison.test().isLowerBound() ? upper : bound;
    }
    return new Adjustment(column, subtracts ? -1 : 1, lower, upper);
  }

  /** A value near zero that is likely to lie between the adjustment's bounds. */
  static @Nullable Object sample(Adjustment adjustment) {
    BigDecimal value = BigDecimal.ZERO;
    Bound lower = adjustment.lower();
    Bound upper = adjustment.upper();
    if (lower != null && Values.compare(lower.value(), 0) >= 0) {
      value =
          Numbers.toDecimal((Number) lower.value())
              .add(lower.inclusive() ? BigDecimal.ZERO : BigDecimal.ONE);
    } else if (upper != null && Values.compare(upper.value(), 0) <= 0) {
      value =
          Numbers.toDecimal((Number) upper.value())
              .subtract(upper.inclusive() ? BigDecimal.ZERO : BigDecimal.ONE);
    }
    return Conversions.exactly(value, adjustment.column().type());
  }

  private static Bound tighter(@Nullable Bound old, Bound bound, int direction) {
    if (old == null) {
      return bound;
    }
    int order = direction * Values.compare(bound.value(), old.value());
    return order > 0 || (order == 0 && !bound.inclusive()) ? bound : old;
  }

  private static @Nullable BigDecimal number(Expr expr, Run run) {
    return expr.eval(Expr.NO_ROW, run) instanceof Number number && Numbers.isFinite(number)
        ? Numbers.bounded(Numbers.toDecimal(number))
        : null;
  }
}
