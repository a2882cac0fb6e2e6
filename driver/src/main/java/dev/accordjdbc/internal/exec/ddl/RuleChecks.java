package dev.accordjdbc.internal.exec.ddl;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.bind.RowExpression;
import dev.accordjdbc.internal.dialect.dml.RowRules;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import java.util.Optional;

/** Finds the faults of DEFAULT and CHECK when they are declared, not at the first write. */
final class RuleChecks {
  private RuleChecks() {}

  /** Checks the draft's CHECK constraints, and the defaults of the given columns. */
  static void validate(Schema schema, Table draft, List<String> columns) {
    RowRules rules = new RowRules(draft);
    for (String name : columns) {
      Column column = requireNonNull(draft.column(name));
      String sql = column.rules().defaultSql();
      if (sql != null && !Exprs.isVolatile(RowExpression.defaultOf(sql, draft, column).expr())) {
        schema
            .session()
            .separately(
                schema.call(), context -> Optional.ofNullable(rules.defaultValue(column, context)));
      }
    }
  }
}
