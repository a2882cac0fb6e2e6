package dev.accordjdbc.internal.dialect.sql;

import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.Plan;
import dev.accordjdbc.internal.dialect.plan.QueryPlan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plan of a query. */
record SelectPlan(List<ResultColumn> columns, Operator root, PlanFacts facts) implements QueryPlan {
  @Override
  public RowCursor open(Context context) {
    return root.open(new Run(context, TableRead.Purpose.QUERY));
  }

  @Override
  public List<Parameter> parameters() {
    return facts.parameters();
  }

  @Override
  public List<Table> tables() {
    return facts.tables();
  }

  @Override
  public Plan forArguments(@Nullable Object[] arguments) {
    return facts.forArguments(this, arguments);
  }

  @Override
  public List<String> explain() {
    return facts.explain(lines -> root.explain(0, lines));
  }
}
