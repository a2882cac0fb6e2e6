package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the first row with each value of the keys. */
public record Distinct(Operator input, List<Expr> keys) implements Operator.Unary {
  @Override
  public RowCursor open(Run run, long wanted) {
    Set<Object> seen = new HashSet<>();
    Run.Holding holding = run.hold("Removing duplicates");
    RowCursor rows = input.open(run);
    return Cursors.closing(
        Cursors.filter(
            rows,
            run,
            row -> {
              @Nullable Object[] key = Exprs.evalAll(keys, row, run);
              boolean first = seen.add(RowKeys.of(key));
              if (first) {
                holding.add(key);
              }
              return first;
            }),
        () -> {
          holding.release();
          rows.close();
        });
  }

  @Override
  public String describe() {
    return "Distinct";
  }
}
