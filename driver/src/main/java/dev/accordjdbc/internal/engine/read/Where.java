package dev.accordjdbc.internal.engine.read;

import dev.accordjdbc.internal.dialect.schema.Table;

/** The CQL that names a row, or adjacent rows of a partition. */
public final class Where {
  private Where() {}

  /** Equality on the first columns of the primary key. */
  public static StringBuilder key(StringBuilder cql, Table table, int length) {
    for (int i = 0; i < length; i++) {
      cql.append(i == 0 ? " WHERE " : " AND ")
          .append(table.primaryKey().get(i).toCql())
          .append("=?");
    }
    return cql;
  }

  public static String above(boolean inclusive) {
    return inclusive ? ">=" : ">";
  }

  public static String below(boolean inclusive) {
    return inclusive ? "<=" : "<";
  }
}
