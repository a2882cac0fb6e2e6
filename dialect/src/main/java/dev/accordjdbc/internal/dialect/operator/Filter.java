package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.List;

/** Keeps the rows for which every condition holds. */
public record Filter(Operator input, List<Expr> conditions) implements Operator.Unary {
  public static Operator of(Operator input, List<Expr> conditions) {
    return conditions.isEmpty() ? input : new Filter(input, conditions);
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    return Cursors.filter(input.open(run), run, row -> Exprs.allHold(conditions, row, run));
  }

  @Override
  public String describe() {
    return "Filter " + Exprs.join(conditions, " AND ");
  }
}
