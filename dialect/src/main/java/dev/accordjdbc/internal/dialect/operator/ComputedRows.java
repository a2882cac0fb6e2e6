package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of one column, whose values a function computes from its arguments as they are read. */
public record ComputedRows(String name, List<Expr> arguments, Body body) implements Operator {
  /** Gives the values for these arguments. */
  public interface Body {
    Iterator<? extends @Nullable Object> values(@Nullable Object[] arguments);
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    Iterator<? extends @Nullable Object> values =
        body.values(Exprs.evalAll(arguments, Expr.NO_ROW, run));
    return () -> {
      run.context().checkAlive();
      return values.hasNext() ? new Object[] {values.next()} : null;
    };
  }

  @Override
  public String describe() {
    return "Rows of " + name;
  }
}
