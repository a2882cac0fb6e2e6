package dev.accordjdbc.examples;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.NoSuchElementException;
import javax.sql.DataSource;

/** JDBC's boilerplate, so that the examples show only their SQL. */
final class Jdbc {
  /** Makes a value of the current row. */
  interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  private Jdbc() {}

  static int update(Connection connection, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      return statement.executeUpdate();
    }
  }

  /** Runs one statement in auto-commit. */
  static int update(DataSource pool, String sql, Object... values) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      return update(connection, sql, values);
    }
  }

  /** The first row of a query in auto-commit. */
  static <T> T one(DataSource pool, String sql, Mapper<T> mapper, Object... values)
      throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        if (!rows.next()) {
          throw new NoSuchElementException("No row for " + Arrays.toString(values));
        }
        return mapper.map(rows);
      }
    }
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }
}
