package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.Plan;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan that answers from its {@link PlanFacts} what every plan must tell about itself. */
public interface BoundPlan extends Plan {
  PlanFacts facts();

  /** Adds the lines of EXPLAIN for all but its subqueries. */
  void explainSteps(List<String> lines);

  @Override
  default List<Parameter> parameters() {
    return facts().parameters();
  }

  @Override
  default List<Table> tables() {
    return facts().tables();
  }

  @Override
  default Plan forArguments(@Nullable Object[] arguments) {
    return facts().forArguments(this, arguments);
  }

  @Override
  default List<String> explain() {
    return facts().explain(this::explainSteps);
  }
}
