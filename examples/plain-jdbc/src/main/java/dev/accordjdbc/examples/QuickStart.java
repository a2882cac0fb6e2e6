package dev.accordjdbc.examples;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Moves money between two rows in one transaction. It takes the cluster's URL as its argument. */
public final class QuickStart {
  private QuickStart() {}

  public static void main(String[] args) throws SQLException {
    String url = args.length > 0 ? args[0] : "jdbc:accord://localhost:9042";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE KEYSPACE IF NOT EXISTS quick_start WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
      connection.setSchema("quick_start");
      statement.execute(
          "CREATE TABLE IF NOT EXISTS accounts (owner text PRIMARY KEY, balance int)");
      statement.execute("UPSERT INTO accounts VALUES ('alice', 100), ('bob', 0)");

      connection.setAutoCommit(false);
      statement.executeUpdate("UPDATE accounts SET balance = balance - 30 WHERE owner = 'alice'");
      statement.executeUpdate("UPDATE accounts SET balance = balance + 30 WHERE owner = 'bob'");
      connection.commit();

      try (ResultSet rows = statement.executeQuery("SELECT * FROM accounts ORDER BY owner")) {
        while (rows.next()) {
          System.out.println(rows.getString("owner") + " has " + rows.getInt("balance"));
        }
      }
    }
  }
}
