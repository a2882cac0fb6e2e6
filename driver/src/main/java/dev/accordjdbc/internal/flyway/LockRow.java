package dev.accordjdbc.internal.flyway;

import dev.accordjdbc.Transactions;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The row that says who holds a migration lock. Each step is a transaction of its own. */
final class LockRow {
  private static final String TABLE = "accord_jdbc_locks_v1";

  /** What the row holds. Every renewal changes the beat. */
  record Holder(UUID owner, long beat, Duration lease) {}

  private final Connection connection;
  private final String table;
  private final String name;

  LockRow(Connection connection, String keyspace, String name) {
    this.connection = connection;
    this.table = new TableName(keyspace, TABLE).toCql();
    this.name = name;
  }

  void createTable() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE IF NOT EXISTS "
              + table
              + " (aj_name text PRIMARY KEY, aj_owner uuid, aj_beat bigint, aj_lease_ms bigint)");
    }
  }

  /**
   * Sets the row to what the function makes of it, where null is no row, and returns that. The
   * commit checks the row that was read, so of two racing changes one sees the other's result.
   */
  @Nullable Holder change(UnaryOperator<@Nullable Holder> function) throws SQLException {
    return Transactions.on(connection)
        .<@Nullable Holder>call(
            c -> {
              Holder before = read();
              Holder after = function.apply(before);
              if (!Objects.equals(before, after)) {
                write(after);
              }
              return after;
            });
  }

  private @Nullable Holder read() throws SQLException {
    try (PreparedStatement select =
        connection.prepareStatement(
            "SELECT aj_owner, aj_beat, aj_lease_ms FROM " + table + " WHERE aj_name = ?")) {
      select.setString(1, name);
      try (ResultSet row = select.executeQuery()) {
        return row.next()
            ? new Holder(
                row.getObject(1, UUID.class), row.getLong(2), Duration.ofMillis(row.getLong(3)))
            : null;
      }
    }
  }

  private void write(@Nullable Holder holder) throws SQLException {
    execute("DELETE FROM " + table + " WHERE aj_name = ?", name);
    if (holder != null) {
      execute(
          "INSERT INTO " + table + " (aj_name, aj_owner, aj_beat, aj_lease_ms) VALUES (?, ?, ?, ?)",
          name,
          holder.owner(),
          holder.beat(),
          holder.lease().toMillis());
    }
  }

  private void execute(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.executeUpdate();
    }
  }
}
