package dev.accordjdbc.internal.dialect.schema;

import dev.accordjdbc.internal.dialect.CqlText;

/** A table, view or sequence, in the exact letter case that the server holds. */
public record TableName(String keyspace, String name) {
  public String toCql() {
    return CqlText.name(keyspace) + "." + CqlText.name(name);
  }

  @Override
  public String toString() {
    return keyspace + "." + name;
  }
}
