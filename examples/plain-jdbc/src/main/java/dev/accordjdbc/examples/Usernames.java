package dev.accordjdbc.examples;

import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import javax.sql.DataSource;

/** Insert if absent: a plain INSERT, which fails on a key that is taken. */
public record Usernames(DataSource pool) {
  public void createTable() throws SQLException {
    Jdbc.update(pool, "CREATE TABLE usernames (name text PRIMARY KEY, email text NOT NULL)");
  }

  /** Whether the name was free. Of any number of racing claims, one gets it. */
  public boolean claim(String name, String email) throws SQLException {
    try {
      Jdbc.update(pool, "INSERT INTO usernames (name, email) VALUES (?, ?)", name, email);
      return true;
    } catch (SQLIntegrityConstraintViolationException e) {
      if (!"23505".equals(e.getSQLState())) {
        throw e;
      }
      return false;
    }
  }
}
