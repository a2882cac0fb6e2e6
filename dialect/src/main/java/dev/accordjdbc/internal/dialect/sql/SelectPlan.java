package dev.accordjdbc.internal.dialect.sql;

import dev.accordjdbc.internal.dialect.bind.BoundPlan;
import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.QueryPlan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import java.util.List;

/** The plan of a query. */
record SelectPlan(List<ResultColumn> columns, Operator root, PlanFacts facts)
    implements QueryPlan, BoundPlan {
  @Override
  public RowCursor open(Context context) {
    return root.open(new Run(context, TableRead.Purpose.QUERY));
  }

  @Override
  public void explainSteps(List<String> lines) {
    root.explain(0, lines);
  }
}
