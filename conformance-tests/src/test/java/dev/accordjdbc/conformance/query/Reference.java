package dev.accordjdbc.conformance.query;

import static dev.accordjdbc.conformance.Sql.execute;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/**
 * The database whose answers count as right: H2, or with {@code -Dpostgres=<JDBC URL>} a PostgreSQL
 * database of locale C, which also has the SQL that H2 lacks or gets wrong.
 */
final class Reference {
  private static final String POSTGRES = System.getProperty("postgres");

  private Reference() {}

  static boolean isPostgres() {
    return POSTGRES != null;
  }

  /** A connection whose tables end with it. */
  static Connection open() throws SQLException {
    if (!isPostgres()) {
      return DriverManager.getConnection("jdbc:h2:mem:;DEFAULT_NULL_ORDERING=HIGH");
    }
    Properties properties = new Properties();
    properties.setProperty("autosave", "always");
    Connection connection = DriverManager.getConnection(POSTGRES, properties);
    execute(connection, "set search_path to pg_temp");
    return connection;
  }
}
