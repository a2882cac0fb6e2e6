package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.List;

/** Reads nothing unless conditions that depend on no row hold, as in WHERE 1 = 0. */
public record Gate(Operator input, List<Expr> conditions) implements Operator.Unary {
  public static Operator of(Operator input, List<Expr> conditions) {
    return conditions.isEmpty() ? input : new Gate(input, conditions);
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    return Exprs.allHold(conditions, Expr.NO_ROW, run) ? input.open(run, wanted) : Cursors.EMPTY;
  }

  @Override
  public String describe() {
    return "Only if " + Exprs.join(conditions, " AND ");
  }
}
