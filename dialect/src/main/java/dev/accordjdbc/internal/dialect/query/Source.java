package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.expr.Expr;
import java.util.BitSet;
import java.util.List;

/** A bound FROM clause. Its row holds the columns of all its relations side by side. */
public sealed interface Source {
  /** The places in the row that it fills. */
  BitSet columns();

  /** A relation, whose columns start at an offset. */
  record Leaf(Relation relation, int offset, int width) implements Source {
    @Override
    public BitSet columns() {
      BitSet columns = new BitSet();
      columns.set(offset, offset + width);
      return columns;
    }
  }

  /** An inner, left or full join. A right join is a left join with its sides changed. */
  record Join(Source left, Source right, boolean keepsLeft, boolean keepsRight, List<Expr> on)
      implements Source {
    @Override
    public BitSet columns() {
      BitSet columns = left.columns();
      columns.or(right.columns());
      return columns;
    }
  }
}
