package dev.accordjdbc.internal.dialect.plan;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result.
 *
 * @param table where its values come from unchanged, if they do
 * @param source the column of that table
 */
public record ResultColumn(
    String label,
    DataType type,
    boolean nullable,
    @Nullable TableName table,
    @Nullable Column source) {
  public ResultColumn asNullable() {
    return new ResultColumn(label, type, true, table, source);
  }

  public static ResultColumn of(Table table, Column column) {
    boolean nullable = !column.isKey() && !column.rules().notNull();
    return new ResultColumn(column.name(), column.type(), nullable, table.name(), column);
  }

  public static ResultColumn computed(String label, DataType type) {
    return new ResultColumn(label, type, true, null, null);
  }
}
