package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query for each row on its left, with arguments from that row.
 *
 * @param rule has no keys; all that must hold is among its conditions
 */
public record LateralJoin(Operator left, Operator right, List<Expr> arguments, JoinRule rule)
    implements Operator {
  @Override
  public RowCursor open(Run run, long wanted) {
    return Cursors.flatMap(left.open(run), row -> matches(row, run));
  }

  private RowCursor matches(@Nullable Object[] row, Run run) {
    run.context().checkAlive();
    RowCursor candidates = right.open(run.inner(Exprs.evalAll(arguments, row, run)));
    RowCursor joined =
        Cursors.filter(
            Cursors.map(candidates, candidate -> rule.merge(row, candidate)),
            run,
            both -> Exprs.allHold(rule.conditions(), both, run));
    return rule.keepsLeft() ? Cursors.orElse(joined, row) : joined;
  }

  @Override
  public String describe() {
    return "Lateral " + rule;
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left, right);
  }
}
