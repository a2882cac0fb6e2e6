package dev.accordjdbc.examples;

import dev.accordjdbc.Transactions;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A transfer guarded by the balance. Neither row is read, so busy accounts cause no conflicts. */
public record Bank(DataSource pool) {
  public void createTable() throws SQLException {
    Jdbc.update(pool, "CREATE TABLE accounts (owner text PRIMARY KEY, cents bigint NOT NULL)");
  }

  public void open(String owner, long cents) throws SQLException {
    Jdbc.update(pool, "INSERT INTO accounts (owner, cents) VALUES (?, ?)", owner, cents);
  }

  public long balance(String owner) throws SQLException {
    return Jdbc.one(
        pool, "SELECT cents FROM accounts WHERE owner = ?", row -> row.getLong(1), owner);
  }

  /** Moves the money, or returns false if the payer has too little or an account is missing. */
  public boolean transfer(String from, String to, long cents) throws SQLException {
    if (cents <= 0) {
      throw new IllegalArgumentException("The amount must be positive");
    }
    String debit = "UPDATE accounts SET cents = cents - ? WHERE owner = ? AND cents >= ?";
    String credit = "UPDATE accounts SET cents = cents + ? WHERE owner = ?";
    return Transactions.on(pool)
        .call(
            connection -> {
              boolean moved =
                  Jdbc.update(connection, debit, cents, from, cents) == 1
                      && Jdbc.update(connection, credit, cents, to) == 1;
              if (!moved) {
                connection.rollback();
              }
              return moved;
            });
  }
}
