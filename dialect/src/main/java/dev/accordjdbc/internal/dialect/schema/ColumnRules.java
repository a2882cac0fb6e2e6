package dev.accordjdbc.internal.dialect.schema;

import java.util.function.Consumer;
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
    return with(
        copy -> {
          copy.sqlType = sqlType;
          copy.precision = precision;
          copy.scale = scale;
        });
  }

  public ColumnRules withNotNull(boolean notNull) {
    return with(copy -> copy.notNull = notNull);
  }

  public ColumnRules withDefault(@Nullable String defaultSql) {
    return with(copy -> copy.defaultSql = defaultSql);
  }

  public ColumnRules withIdentity(TableName identity) {
    return with(copy -> copy.identity = identity);
  }

  public ColumnRules withGeneratedAlways(boolean generatedAlways) {
    return with(copy -> copy.generatedAlways = generatedAlways);
  }

  public ColumnRules asCanonical() {
    return with(copy -> copy.canonical = true);
  }

  private ColumnRules with(Consumer<Copy> change) {
    Copy c = new Copy();
    change.accept(c);
    return new ColumnRules(
        c.sqlType,
        c.precision,
        c.scale,
        c.notNull,
        c.defaultSql,
        c.identity,
        c.generatedAlways,
        hidden,
        c.canonical);
  }

  /** The components that can change, as these rules have them. */
  private final class Copy {
    @Nullable String sqlType = sqlType();
    @Nullable Integer precision = precision();
    @Nullable Integer scale = scale();
    boolean notNull = notNull();
    @Nullable String defaultSql = defaultSql();
    @Nullable TableName identity = identity();
    boolean generatedAlways = generatedAlways();
    boolean canonical = canonical();
  }
}
