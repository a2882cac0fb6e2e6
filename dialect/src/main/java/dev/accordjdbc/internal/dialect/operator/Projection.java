package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.List;

/** Computes a new row from each row. */
public record Projection(Operator input, List<Expr> outputs) implements Operator.Unary {
  @Override
  public RowCursor open(Run run, long wanted) {
    return Cursors.map(input.open(run, wanted), row -> Exprs.evalAll(outputs, row, run));
  }

  @Override
  public String describe() {
    return "";
  }
}
