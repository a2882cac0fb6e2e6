package dev.accordjdbc.internal.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The limits and hints of a statement. */
abstract class StatementSettings extends FetchHints implements Statement {
  final ResultSetKind kind;
  long maxRows;
  int maxFieldSize;
  int queryTimeout;
  boolean poolable;

  StatementSettings(ResultSetKind kind) {
    this.kind = kind;
  }

  @Override
  public int getMaxRows() throws SQLException {
    return Checks.saturated(getLargeMaxRows());
  }

  @Override
  public void setMaxRows(int max) throws SQLException {
    setLargeMaxRows(max);
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long max) throws SQLException {
    checkOpen();
    Checks.notNegative(max, "The row limit");
    maxRows = max;
  }

  @Override
  public int getMaxFieldSize() throws SQLException {
    checkOpen();
    return maxFieldSize;
  }

  @Override
  public void setMaxFieldSize(int max) throws SQLException {
    checkOpen();
    Checks.notNegative(max, "The field size limit");
    maxFieldSize = max;
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    checkOpen();
    return queryTimeout;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    Checks.notNegative(seconds, "The query timeout");
    queryTimeout = seconds;
  }

  @Override
  public boolean isPoolable() throws SQLException {
    checkOpen();
    return poolable;
  }

  @Override
  public void setPoolable(boolean poolable) throws SQLException {
    checkOpen();
    this.poolable = poolable;
  }

  /** The driver is the SQL engine, so there is nothing to hand an unprocessed escape to. */
  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    checkOpen();
  }

  /** Does nothing, as JDBC prescribes for a database without positioned updates. */
  @Override
  public void setCursorName(String name) throws SQLException {
    checkOpen();
  }

  @Override
  public int getResultSetType() throws SQLException {
    checkOpen();
    return kind.type();
  }

  @Override
  public int getResultSetConcurrency() throws SQLException {
    checkOpen();
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() throws SQLException {
    checkOpen();
    return kind.holdability();
  }

  /** All text is Unicode, so there is no other kind of literal. */
  @Override
  public String enquoteNCharLiteral(String value) throws SQLException {
    return enquoteLiteral(value);
  }
}
