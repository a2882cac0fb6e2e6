package dev.accordjdbc.internal.dialect.schema;

import org.jspecify.annotations.Nullable;

/**
 * What SQL declared about a column beyond its Cassandra type.
 *
 * @param sqlType the declared SQL type's standard name without its size, such as VARCHAR
 * @param precision the most characters, bytes or digits
 * @param defaultSql the DEFAULT expression as SQL text
 * @param identity the sequence that generates its values
 * @param generatedAlways whether the identity column refuses values of the application's own
 * @param hidden whether it is the random uuid key of a table that declared none
 * @param canonical whether it is a key whose equal values, such as 1.5 and 1.50, are all stored in
 *     one spelling, since the server would take them for different keys
 */
public record ColumnRules(
    @Nullable String sqlType,
    @Nullable Integer precision,
    @Nullable Integer scale,
    boolean notNull,
    @Nullable String defaultSql,
    @Nullable TableName identity,
    boolean generatedAlways,
    boolean hidden,
    boolean canonical) {
  public static final ColumnRules NONE =
      new ColumnRules(null, null, null, false, null, null, false, false, false);

  /** The rules of the key that a table gets when it declares none. */
  public static final ColumnRules HIDDEN_KEY =
      new ColumnRules(null, null, null, true, null, null, false, true, false);

  public ColumnRules withType(
      @Nullable String sqlType, @Nullable Integer precision, @Nullable Integer scale) {
    return new ColumnRules(
        sqlType,
        precision,
        scale,
        notNull,
        defaultSql,
        identity,
        generatedAlways,
        hidden,
        canonical);
  }

  public ColumnRules withNotNull(boolean notNull) {
    return new ColumnRules(
        sqlType,
        precision,
        scale,
        notNull,
        defaultSql,
        identity,
        generatedAlways,
        hidden,
        canonical);
  }

  public ColumnRules withDefault(@Nullable String defaultSql) {
    return new ColumnRules(
        sqlType,
        precision,
        scale,
        notNull,
        defaultSql,
        identity,
        generatedAlways,
        hidden,
        canonical);
  }

  public ColumnRules withIdentity(TableName identity) {
    return new ColumnRules(
        sqlType,
        precision,
        scale,
        notNull,
        defaultSql,
        identity,
        generatedAlways,
        hidden,
        canonical);
  }

  public ColumnRules withGeneratedAlways(boolean generatedAlways) {
    return new ColumnRules(
        sqlType,
        precision,
        scale,
        notNull,
        defaultSql,
        identity,
        generatedAlways,
        hidden,
        canonical);
  }

  public ColumnRules asCanonical() {
    return new ColumnRules(
        sqlType, precision, scale, notNull, defaultSql, identity, generatedAlways, hidden, true);
  }
}
