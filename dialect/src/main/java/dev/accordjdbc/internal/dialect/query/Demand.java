package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import java.util.BitSet;
import java.util.List;

/**
 * What a reader asks of a relation.
 *
 * @param needed the columns that it reads besides those of the conditions; others may be left NULL
 * @param repeated whether the rows are read again for each row of an outer query
 */
public record Demand(List<Expr> conditions, BitSet needed, boolean repeated) {
  public static Demand all(int width, boolean repeated) {
    BitSet needed = new BitSet();
    needed.set(0, width);
    return new Demand(List.of(), needed, repeated);
  }

  /** The columns that it reads, those of the conditions included. */
  BitSet allNeeded() {
    BitSet all = Exprs.columns(conditions);
    all.or(needed);
    return all;
  }
}
