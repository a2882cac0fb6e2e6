package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.Iterator;
import java.util.List;

/** The rows of VALUES, or the one empty row of a SELECT without FROM. */
public record ListedRows(List<List<Expr>> rows) implements Operator {
  public static final Operator ONE_EMPTY_ROW = new ListedRows(List.of(List.of()));

  @Override
  public RowCursor open(Run run, long wanted) {
    Iterator<List<Expr>> remaining = rows.iterator();
    return () -> remaining.hasNext() ? Exprs.evalAll(remaining.next(), Expr.NO_ROW, run) : null;
  }

  @Override
  public String describe() {
    return "Values: " + rows.size() + (rows.size() == 1 ? " row" : " rows");
  }
}
