package dev.accordjdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.function.Executable;

/** Short ways to run statements in tests. */
public final class Sql {
  private Sql() {}

  /** A connection with auto-commit off. */
  public static Connection begin(String url) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    connection.setAutoCommit(false);
    return connection;
  }

  public static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  public static int update(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = prepare(connection, sql, values)) {
      return statement.executeUpdate();
    }
  }

  /** Every row, as {@code getObject} gives its values. */
  public static List<List<Object>> rows(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = prepare(connection, sql, values);
        ResultSet result = statement.executeQuery()) {
      return rows(result);
    }
  }

  public static List<List<Object>> rows(ResultSet result) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    int width = result.getMetaData().getColumnCount();
    while (result.next()) {
      List<Object> row = new ArrayList<>();
      for (int i = 1; i <= width; i++) {
        row.add(result.getObject(i));
      }
      rows.add(row);
    }
    return rows;
  }

  /** The first column of every row. */
  public static List<Object> column(Connection connection, String sql, Object... values)
      throws SQLException {
    return rows(connection, sql, values).stream().map(row -> row.get(0)).toList();
  }

  /** The first value of the only row. */
  public static Object value(Connection connection, String sql, Object... values)
      throws SQLException {
    List<Object> column = column(connection, sql, values);
    assertThat(column).as(sql).hasSize(1);
    return column.get(0);
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** Asserts that the work fails with this SQLState. */
  public static SQLException fails(String state, Executable work) {
    SQLException error = assertThrows(SQLException.class, work);
    if (!state.equals(error.getSQLState())) {
      throw new AssertionError(
          "Expected state " + state + " but got " + error.getSQLState(), error);
    }
    return error;
  }

  private static PreparedStatement prepare(Connection connection, String sql, Object... values)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }
}
