package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.plan.Plan;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.sql.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The plans of one SQL statement, each kept for as long as its tables are unchanged. */
final class Plans {
  /** One for each keyspace that the statement is used in. */
  private static final int MOST_PLANS = 64;

  private final SqlStatement statement;
  private final Map<PlanOptions, Plan> plans = new ConcurrentHashMap<>(2);

  Plans(SqlStatement statement) {
    this.statement = statement;
  }

  Plan current(ClusterCatalog catalog, PlanOptions options) {
    Plan plan = plans.get(options);
    if (plan == null || !isCurrent(plan, catalog)) {
      plan = bind(catalog, options);
      if (plans.size() >= MOST_PLANS) {
        plans.clear();
      }
      plans.put(options, plan);
    }
    return plan;
  }

  private static boolean isCurrent(Plan plan, Catalog catalog) {
    for (Table table : plan.tables()) {
      if (catalog.find(table.name()) != table) {
        return false;
      }
    }
    return true;
  }

  private Plan bind(ClusterCatalog catalog, PlanOptions options) {
    List<TableName> consulted = new ArrayList<>();
    try {
      return statement.plan(
          name -> {
            consulted.add(name);
            return catalog.find(name);
          },
          options);
    } catch (DbException e) {
      if (e.failure() != Failure.UNKNOWN_COLUMN) {
        throw e;
      }
      // Another client may have added the column before the news has reached this one.
      consulted.forEach(catalog::invalidate);
      return statement.plan(catalog, options);
    }
  }
}
