package dev.accordjdbc.examples;

import dev.accordjdbc.Transactions;
import java.sql.SQLException;
import java.util.UUID;
import javax.sql.DataSource;

/** A purchase that inserts an order and lowers the stock: two tables in one commit. */
public record Store(DataSource pool) {
  public void createTables() throws SQLException {
    Jdbc.update(pool, "CREATE TABLE stock (sku text PRIMARY KEY, units int NOT NULL)");
    Jdbc.update(
        pool, "CREATE TABLE orders (id uuid PRIMARY KEY, sku text NOT NULL, units int NOT NULL)");
  }

  public void addProduct(String sku, int units) throws SQLException {
    Jdbc.update(pool, "INSERT INTO stock (sku, units) VALUES (?, ?)", sku, units);
  }

  /**
   * Places the order, or returns false if there is too little stock. The caller picks the order's
   * id, so repeating a purchase whose outcome is unknown fails on the key and never buys twice.
   */
  public boolean purchase(UUID order, String sku, int units) throws SQLException {
    if (units <= 0) {
      throw new IllegalArgumentException("The number of units must be positive");
    }
    String insert = "INSERT INTO orders (id, sku, units) VALUES (?, ?, ?)";
    String take = "UPDATE stock SET units = units - ? WHERE sku = ? AND units >= ?";
    return Transactions.on(pool)
        .call(
            connection -> {
              Jdbc.update(connection, insert, order, sku, units);
              boolean inStock = Jdbc.update(connection, take, units, sku, units) == 1;
              if (!inStock) {
                connection.rollback();
              }
              return inStock;
            });
  }
}
