package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.jdbc.meta.TypeFacts;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes the columns of a result. It stays usable after the result set is closed. */
public final class JdbcResultSetMetaData extends JdbcWrapper implements ResultSetMetaData {
  private final List<ResultColumn> columns;

  JdbcResultSetMetaData(List<ResultColumn> columns) {
    this.columns = columns;
  }

  private ResultColumn at(int column) throws SQLException {
    return columns.get(Checks.index(column, columns.size(), "column"));
  }

  private TypeFacts type(int column) throws SQLException {
    ResultColumn found = at(column);
    return new TypeFacts(
        found.type(), found.source() == null ? ColumnRules.NONE : found.source().rules());
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return at(column).label();
  }

  /** The name in its table, which grid editors write back to, or the label of a computed column. */
  @Override
  public String getColumnName(int column) throws SQLException {
    ResultColumn found = at(column);
    return found.source() == null ? found.label() : found.source().name();
  }

  @Override
  public String getTableName(int column) throws SQLException {
    TableName table = at(column).table();
    return table == null ? "" : table.name();
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    TableName table = at(column).table();
    return table == null ? "" : table.keyspace();
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    at(column);
    return "";
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return type(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return type(column).name();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return type(column).className();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return type(column).displaySize();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isSigned();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return type(column).isCaseSensitive();
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return type(column).rules().identity() != null;
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return at(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    at(column);
    return true;
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    at(column);
    return false;
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return at(column).source() == null;
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return !isReadOnly(column);
  }

  /** Never, since grants and constraints may stand in the way. */
  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    at(column);
    return false;
  }
}
