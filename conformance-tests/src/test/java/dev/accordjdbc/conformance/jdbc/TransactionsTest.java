package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.CommitUnknownException;
import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.Transactions;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The retry helper. */
class TransactionsTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private final AtomicInteger attempts = new AtomicInteger();
  private Connection connection;
  private Connection rival;

  @BeforeAll
  static void createTable() throws SQLException {
    try (Connection setup = db.connect()) {
      execute(
          setup,
          "CREATE TABLE t (id int PRIMARY KEY, n int)",
          "INSERT INTO t VALUES (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0)");
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = db.connect();
    rival = db.connect();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
    rival.close();
  }

  /** Adds one to the row, while a rival adds ten during each of the first attempts. */
  private int increment(Connection own, int id, int contested) throws SQLException {
    int next = (Integer) value(own, "SELECT n FROM t WHERE id = ?", id) + 1;
    update(own, "UPDATE t SET n = ? WHERE id = ?", next, id);
    if (attempts.incrementAndGet() <= contested) {
      update(rival, "UPDATE t SET n = n + 10 WHERE id = ?", id);
    }
    return next;
  }

  private Object stored(int id) throws SQLException {
    return value(rival, "SELECT n FROM t WHERE id = ?", id);
  }

  @Test
  void retriesUntilItCommitsAndRestoresAutoCommit() throws SQLException {
    int result = Transactions.on(connection).call(own -> increment(own, 1, 2));
    assertThat(row(result, stored(1), attempts.get(), connection.getAutoCommit()))
        .isEqualTo(row(21, 21, 3, true));
  }

  @Test
  void givesUpWithTheLastConflict() throws SQLException {
    SQLException error =
        fails(
            "40001",
            () ->
                Transactions.on(connection)
                    .maxAttempts(2)
                    .backoff(Duration.ZERO, Duration.ZERO)
                    .run(own -> increment(own, 2, 9)));
    assertThat(((TransactionConflictException) error).getKey()).isEqualTo(Map.of("id", 2));
    assertThat(stored(2)).isEqualTo(20);
  }

  @Test
  void rollsBackAndDoesNotRetryAnythingElse() throws SQLException {
    for (Exception thrown :
        List.of(new CommitUnknownException("lost", null), new IllegalStateException())) {
      attempts.set(0);
      Transactions.Action failing =
          own -> {
            increment(own, 3, 0);
            if (thrown instanceof SQLException checked) {
              throw checked;
            }
            throw (RuntimeException) thrown;
          };
      assertThatThrownBy(() -> Transactions.on(connection).run(failing)).isSameAs(thrown);
      assertThat(row(attempts.get(), stored(3), connection.getAutoCommit()))
          .isEqualTo(row(1, 0, true));
    }
  }

  @Test
  void refusesAConnectionWhoseTransactionARetryWouldDiscard() throws SQLException {
    connection.setAutoCommit(false);
    increment(connection, 4, 0);
    fails("25000", () -> Transactions.on(connection).run(own -> increment(own, 4, 0)));
    connection.commit();
    assertThat(stored(4)).isEqualTo(1);
  }

  @Test
  void givesAPooledConnectionBackAfterEachAttempt() throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(db.url());
    config.setMaximumPoolSize(1);
    try (HikariDataSource pool = new HikariDataSource(config)) {
      Transactions.on(pool).run(own -> increment(own, 5, 1));
      assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }
    assertThat(stored(5)).isEqualTo(11);
  }

  @Test
  void retriesAConflictThatALibraryHasWrapped() throws SQLException {
    Transactions.on(connection)
        .run(
            own -> {
              increment(own, 6, 0);
              if (attempts.get() == 1) {
                throw new IllegalStateException(
                    new TransactionConflictException("changed", null, Map.of(), null));
              }
            });
    assertThat(row(attempts.get(), stored(6))).isEqualTo(row(2, 1));
  }
}
