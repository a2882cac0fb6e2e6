package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import java.util.BitSet;
import java.util.List;

/** A bound FROM clause. Its row holds the columns of all its relations side by side. */
public sealed interface Source {
  /** The places in the row that it fills. */
  BitSet columns();

  /** The places outside it whose values it needs, as a LATERAL query does. */
  BitSet requires();

  /**
   * A relation, whose columns start at an offset.
   *
   * @param arguments what a LATERAL query takes from the row
   */
  record Leaf(Relation relation, int offset, int width, List<Expr> arguments) implements Source {
    @Override
    public BitSet requires() {
      return Exprs.columns(arguments);
    }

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
    public BitSet requires() {
      BitSet required = left.requires();
      required.or(right.requires());
      required.andNot(columns());
      return required;
    }

    @Override
    public BitSet columns() {
      BitSet columns = left.columns();
      columns.or(right.columns());
      return columns;
    }
  }
}
