package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the equalities that a hash table can answer. */
final class Equalities {
  private Equalities() {}

  /** The condition turned so that its sides pass the two tests, or null. */
  static @Nullable Comparison between(Expr condition, Predicate<Expr> left, Predicate<Expr> right) {
    if (!(condition instanceof Comparison comparison)
        || comparison.test() != Comparison.Test.EQUAL
        || Exprs.isVolatile(comparison)) {
      return null;
    }
    return Stream.of(comparison, comparison.mirrored())
        .filter(turned -> left.test(turned.left()) && right.test(turned.right()))
        .findFirst()
        .orElse(null);
  }
}
