package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What stands between the brackets of CREATE TABLE, or after ADD.
 *
 * @param constraints with an empty name where none was given, and with no parent columns where a
 *     foreign key names only its table
 * @param onlyCql whether it is valid CQL that declares nothing of SQL's
 */
public record TableElements(
    List<ColumnSpec> columns,
    @Nullable PrimaryKey primaryKey,
    List<Constraint> constraints,
    boolean onlyCql) {

  /**
   * A column as it was declared.
   *
   * @param identity set for an identity column, whose sequence the rules do not name yet
   * @param cqlSuffix STATIC, MASKED WITH or a check of Cassandra's own, as it was written
   */
  public record ColumnSpec(
      String name,
      DataType type,
      ColumnRules rules,
      @Nullable SequenceClauses identity,
      @Nullable String remarks,
      String cqlSuffix) {
    public String toCql() {
      return CqlText.name(name) + " " + type + cqlSuffix;
    }
  }

  /** A primary key, whose first columns make the partition key. */
  public record PrimaryKey(@Nullable String name, List<String> columns, int partitionColumns) {
    public String toCql() {
      List<String> quoted = columns.stream().map(CqlText::name).toList();
      List<String> parts = new ArrayList<>(quoted.subList(partitionColumns, quoted.size()));
      parts.add(0, "(" + String.join(", ", quoted.subList(0, partitionColumns)) + ")");
      return "PRIMARY KEY (" + String.join(", ", parts) + ")";
    }
  }
}
