package dev.accordjdbc.internal.dialect.schema;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.type.DataType;

/**
 * A column of a table.
 *
 * @param index its place in the table's declared order, and so in a row
 * @param descending whether it is a clustering column stored in descending order
 */
public record Column(
    String name, int index, DataType type, Role role, boolean descending, ColumnRules rules) {
  /** The part that a column plays in Cassandra's storage. */
  public enum Role {
    PARTITION_KEY,
    CLUSTERING,
    STATIC,
    REGULAR
  }

  public boolean isKey() {
    return role == Role.PARTITION_KEY || role == Role.CLUSTERING;
  }

  public String toCql() {
    return CqlText.name(name);
  }
}
