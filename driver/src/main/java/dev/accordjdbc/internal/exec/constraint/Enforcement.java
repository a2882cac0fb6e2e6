package dev.accordjdbc.internal.exec.constraint;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.exec.StatementContext;
import java.util.List;

/** What the constraints of one statement work with. */
record Enforcement(
    ClusterCatalog catalog, RowReader reader, RowWriter writer, StatementContext context) {
  RowFinder finder() {
    return new RowFinder(reader);
  }

  Claims claims() {
    return new Claims(catalog, finder(), writer);
  }

  HeldWrites hold(Table table) {
    context.relyOnReferences(table);
    return new HeldWrites(table, Constraints.watchedColumns(catalog, table));
  }

  /** Buffers writes together with the claims that they take and give up. */
  List<RowChange> release(HeldWrites writes) {
    Table table = writes.table();
    List<RowChange> changes = writes.release(finder(), writer);
    for (Constraint constraint : table.definition().constraints()) {
      if (constraint instanceof Constraint.Unique unique
          && Constraints.needsClaims(table, unique)) {
        claims().apply(table, unique, changes);
      }
    }
    return changes;
  }
}
