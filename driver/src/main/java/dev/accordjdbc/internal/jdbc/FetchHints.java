package dev.accordjdbc.internal.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;

/** The fetch size and direction, which statements and result sets keep alike. */
abstract class FetchHints extends JdbcWrapper {
  int fetchSize;
  private int fetchDirection = ResultSet.FETCH_FORWARD;

  abstract void checkOpen() throws SQLException;

  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    Checks.notNegative(rows, "The fetch size");
    fetchSize = rows;
  }

  public int getFetchDirection() throws SQLException {
    checkOpen();
    return fetchDirection;
  }

  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    fetchDirection = Checks.fetchDirection(direction);
  }
}
