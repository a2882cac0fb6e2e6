package dev.accordjdbc.internal.exec.constraint;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.exec.StatementContext;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** What the constraints of one statement work with. */
record Enforcement(
    ClusterCatalog catalog, RowReader reader, RowWriter writer, StatementContext context) {
  RowFinder finder() {
    return new RowFinder(reader);
  }

  Claims claims() {
    return new Claims(catalog, finder(), writer);
  }

  /**
   * The columns that a constraint of the table, or a foreign key to it, is about. The commit checks
   * that those foreign keys are still the same.
   */
  BitSet watchedColumns(Table table) {
    BitSet watched = new BitSet(0);
    for (Constraint constraint : table.definition().constraints()) {
      if (Constraints.needsOtherRows(table, constraint)) {
        watched.or(ColumnSet.of(table, Constraints.columnsOf(constraint)).indexes());
      }
    }
    for (Map.Entry<TableName, Constraint.ForeignKey> reference : context.relyOnReferences(table)) {
      Constraint.ForeignKey key = reference.getValue();
      if (key.enforced()) {
        watched.or(ColumnSet.of(table, key.parentColumns()).indexes());
      }
    }
    return watched;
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
