package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.List;

/** UNION ALL. */
public record Concatenation(List<Operator> inputs) implements Operator {
  @Override
  public RowCursor open(Run run, long wanted) {
    return Cursors.concat(inputs, input -> input.open(run, wanted));
  }

  @Override
  public String describe() {
    return "Union";
  }
}
