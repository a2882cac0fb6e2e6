package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.Transactions;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import javax.sql.DataSource;

/** Transfers in plain JDBC, as they would be written for any SQL database. */
record JdbcBank(DataSource pool) {
  boolean readThenWrite(int from, int to, long amount) throws SQLException {
    return inTransaction(
        connection -> {
          try (PreparedStatement select =
                  connection.prepareStatement("SELECT bal FROM accounts WHERE id = ?");
              PreparedStatement update =
                  connection.prepareStatement("UPDATE accounts SET bal = ? WHERE id = ?")) {
            long source = balance(select, from);
            long target = balance(select, to);
            updateOne(update, source - amount, from);
            updateOne(update, target + amount, to);
          }
        });
  }

  boolean adjust(int from, int to, long amount) throws SQLException {
    return inTransaction(
        connection -> {
          try (PreparedStatement debit =
                  connection.prepareStatement(
                      "UPDATE accounts SET bal = bal - ? WHERE id = ? AND bal >= ?");
              PreparedStatement credit =
                  connection.prepareStatement("UPDATE accounts SET bal = bal + ? WHERE id = ?")) {
            debit.setLong(3, amount);
            updateOne(debit, amount, from);
            updateOne(credit, amount, to);
          }
        });
  }

  /** One attempt, without a pause, like the peers'. False on a conflict. */
  boolean inTransaction(Transactions.Action work) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      work.accept(connection);
      connection.commit();
      return true;
    } catch (SQLTransactionRollbackException e) {
      return false;
    }
  }

  private static long balance(PreparedStatement select, int account) throws SQLException {
    select.setInt(1, account);
    try (ResultSet row = select.executeQuery()) {
      Trial.expect(true, row.next(), "Whether the account exists");
      return row.getLong(1);
    }
  }

  private static void updateOne(PreparedStatement update, long value, int account)
      throws SQLException {
    update.setLong(1, value);
    update.setInt(2, account);
    Trial.expect(1, update.executeUpdate(), "The update count");
  }
}
