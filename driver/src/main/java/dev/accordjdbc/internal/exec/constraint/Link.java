package dev.accordjdbc.internal.exec.constraint;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;

/** A foreign key with its columns looked up at both ends. */
record Link(Constraint.ForeignKey key, ColumnSet child, ColumnSet parent) {
  static Link of(ClusterCatalog catalog, Table child, Constraint.ForeignKey key) {
    Table parent = key.parent().equals(child.name()) ? child : catalog.find(key.parent());
    if (parent == null) {
      throw Failure.FOREIGN_KEY.because(
          "The foreign key "
              + key.name()
              + " of "
              + child
              + " points at "
              + key.parent()
              + ", which was removed by CQL. Drop the constraint.");
    }
    return new Link(
        key, ColumnSet.of(child, key.columns()), ColumnSet.of(parent, key.parentColumns()));
  }

  DbException noParent(List<Object> values) {
    return Failure.FOREIGN_KEY.because(
        "Foreign key "
            + key.name()
            + ": a row of "
            + child.table()
            + " has "
            + child.describe(values)
            + ", which is not in "
            + parent.table()
            + ".");
  }

  DbException stillReferenced(List<Object> values) {
    return Failure.FOREIGN_KEY.because(
        "Foreign key "
            + key.name()
            + ": a row of "
            + child.table()
            + " with "
            + child.describe(values)
            + " still refers to "
            + parent.table()
            + ". Delete or change it first.");
  }
}
