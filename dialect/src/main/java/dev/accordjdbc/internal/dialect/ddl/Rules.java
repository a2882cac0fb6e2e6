package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.SqlType;
import org.jspecify.annotations.Nullable;

/** Copies of a column's rules with one part changed. */
public final class Rules {
  /** The rules of the key that a table gets when it declares none. */
  public static final ColumnRules HIDDEN_KEY =
      new ColumnRules(null, null, null, true, null, null, true);

  private Rules() {}

  public static ColumnRules withNotNull(ColumnRules r, boolean notNull) {
    return new ColumnRules(
        r.sqlType(), r.precision(), r.scale(), notNull, r.defaultSql(), r.identity(), r.hidden());
  }

  public static ColumnRules withDefault(ColumnRules r, @Nullable String sql) {
    return new ColumnRules(
        r.sqlType(), r.precision(), r.scale(), r.notNull(), sql, r.identity(), r.hidden());
  }

  public static ColumnRules withIdentity(ColumnRules r, @Nullable TableName sequence) {
    return new ColumnRules(
        r.sqlType(), r.precision(), r.scale(), r.notNull(), r.defaultSql(), sequence, r.hidden());
  }

  public static ColumnRules withType(ColumnRules r, SqlType type) {
    return new ColumnRules(
        type.name(),
        type.precision(),
        type.scale(),
        r.notNull(),
        r.defaultSql(),
        r.identity(),
        r.hidden());
  }
}
