package dev.accordjdbc.internal.dialect.dml;

import dev.accordjdbc.internal.dialect.bind.BoundPlan;
import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;

/** A write that answers from its signature what every write must tell about itself. */
interface BoundWrite extends WritePlan, BoundPlan {
  /** What it writes to, gives back and takes. */
  record Signature(Table table, List<Column> returning, PlanFacts facts) {}

  Signature signature();

  @Override
  default Table table() {
    return signature().table();
  }

  @Override
  default List<Column> returning() {
    return signature().returning();
  }

  @Override
  default PlanFacts facts() {
    return signature().facts();
  }

  @Override
  default boolean isUpsert() {
    return false;
  }
}
