package dev.accordjdbc.internal.dialect.schema;

import org.jspecify.annotations.Nullable;

/**
 * What SQL declared about a column beyond its Cassandra type.
 *
 * @param sqlType the declared SQL type's standard name without its size, such as VARCHAR
 * @param precision the most characters, bytes or digits
 * @param defaultSql the DEFAULT expression as SQL text
 * @param identity the sequence that generates its values
 * @param hidden whether it is the random uuid key of a table that declared none
 */
public record ColumnRules(
    @Nullable String sqlType,
    @Nullable Integer precision,
    @Nullable Integer scale,
    boolean notNull,
    @Nullable String defaultSql,
    @Nullable TableName identity,
    boolean hidden) {
  public static final ColumnRules NONE =
      new ColumnRules(null, null, null, false, null, null, false);
}
