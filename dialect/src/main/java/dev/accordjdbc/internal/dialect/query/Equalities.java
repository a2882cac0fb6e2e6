package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Conditions, split into the equalities that a hash table can answer and the others.
 *
 * @param left values that must equal those on the right, one for one
 */
record Equalities(List<Expr> left, List<Expr> right, List<Expr> others) {
  /** Takes the equalities whose sides pass the two tests, either way round. */
  static Equalities among(List<Expr> conditions, Predicate<Expr> isLeft, Predicate<Expr> isRight) {
    Equalities split = new Equalities(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Expr condition : conditions) {
      Comparison equality = turned(condition, isLeft, isRight);
      if (equality == null) {
        split.others.add(condition);
      } else {
        split.left.add(equality.left());
        split.right.add(equality.right());
      }
    }
    return split;
  }

  private static @Nullable Comparison turned(
      Expr condition, Predicate<Expr> isLeft, Predicate<Expr> isRight) {
    if (!(condition instanceof Comparison comparison)
        || comparison.test() != Comparison.Test.EQUAL
        || Exprs.isVolatile(comparison)) {
      return null;
    }
    return Stream.of(comparison, comparison.mirrored())
        .filter(turned -> isLeft.test(turned.left()) && isRight.test(turned.right()))
        .findFirst()
        .orElse(null);
  }
}
