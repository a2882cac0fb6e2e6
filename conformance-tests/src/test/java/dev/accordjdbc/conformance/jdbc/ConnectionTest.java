package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.AccordConnection;
import dev.accordjdbc.AccordDriver;
import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.testkit.CassandraExtension;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The driver, and a connection's transaction calls and life cycle. */
class ConnectionTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private Connection connection;

  @BeforeAll
  static void createTable() throws SQLException {
    try (Connection setup = db.connect()) {
      execute(setup, "CREATE TABLE t (id int PRIMARY KEY, n int, version int)");
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = db.connect();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private static boolean stored(int id) throws SQLException {
    try (Connection other = db.connect()) {
      return !rows(other, "SELECT id FROM t WHERE id = ?", id).isEmpty();
    }
  }

  @Test
  void theDriverAnswersOnlyItsOwnUrls() throws SQLException {
    Driver driver = DriverManager.getDriver(db.url());
    assertThat(driver).isInstanceOf(AccordDriver.class);
    assertThat(driver.connect("jdbc:cassandra://127.0.0.1/shop", null)).isNull();
    assertThat(connection.getMetaData().getDriverVersion())
        .startsWith(driver.getMajorVersion() + "." + driver.getMinorVersion() + ".");
  }

  @Test
  void propertyInfoShowsValuesButNoSecret() throws SQLException {
    Driver driver = new AccordDriver();
    Map<String, DriverPropertyInfo> options =
        Stream.of(driver.getPropertyInfo(db.url("user=ann&password=hunter2"), null))
            .collect(toMap(info -> info.name, info -> info));
    assertThat(options.get("user").value).isEqualTo("ann");
    assertThat(options.get("password").value).isNull();
    assertThat(options.get("onStaleVersion").choices).containsExactly("throw", "count");
    assertThat(driver.getPropertyInfo("jdbc:accord:", null)).hasSameSizeAs(options.values());
  }

  @Test
  void aPasswordInTheUrlIsShownNowhere() throws SQLException {
    try (Connection signedIn = DriverManager.getConnection(db.url("user=ann&password=hunter2"))) {
      assertThat(List.of(signedIn.toString(), signedIn.getMetaData().getURL()))
          .allSatisfy(text -> assertThat(text).contains(db.keyspace()).doesNotContain("hunter2"));
      assertThat(signedIn.getMetaData().getUserName()).isEqualTo("ann");
    }
    StringWriter trace = new StringWriter();
    fails("08001", () -> DriverManager.getConnection(db.url("nope=1&user=ann&password=hunter2")))
        .printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).contains("nope").doesNotContain("hunter2");
  }

  @Test
  void transactionCallsAreRefusedInAutoCommit() {
    fails("25000", connection::commit);
    fails("25000", connection::rollback);
    fails("25000", connection::setSavepoint);
  }

  @Test
  void changingAutoCommitCommitsAndRepeatingItDoesNot() throws SQLException {
    AccordConnection accord = connection.unwrap(AccordConnection.class);
    connection.setAutoCommit(false);
    assertThat(accord.inTransaction()).isFalse();
    update(connection, "INSERT INTO t (id) VALUES (1)");
    connection.setAutoCommit(false);
    assertThat(row(accord.inTransaction(), accord.hasPendingWrites(), stored(1)))
        .isEqualTo(row(true, true, false));
    connection.setAutoCommit(true);
    assertThat(row(accord.inTransaction(), accord.hasPendingWrites(), stored(1)))
        .isEqualTo(row(false, false, true));
  }

  @Test
  void autoCommitTurnedOffInsideBeginStaysOff() throws SQLException {
    execute(connection, "BEGIN");
    connection.setAutoCommit(false);
    connection.commit();
    assertThat(connection.getAutoCommit()).isFalse();
  }

  @Test
  void afterAFailedCommitTurningAutoCommitOnWritesNothing() throws SQLException {
    connection.setAutoCommit(false);
    update(connection, "INSERT INTO t (id) VALUES (2), (3)");
    try (Connection other = db.connect()) {
      update(other, "INSERT INTO t (id) VALUES (2)");
      fails("23505", connection::commit);
      update(other, "DELETE FROM t WHERE id = 2");
    }
    connection.setAutoCommit(true);
    assertThat(stored(3)).isFalse();
  }

  @Test
  void closingOrEndingARequestDropsTheTransaction() throws SQLException {
    execute(connection, "BEGIN", "INSERT INTO t (id) VALUES (4)");
    connection.endRequest();
    connection.setAutoCommit(false);
    update(connection, "INSERT INTO t (id) VALUES (5)");
    connection.close();
    connection.close();
    assertThat(row(stored(4), stored(5), connection.isValid(0))).containsOnly(false);
  }

  @Test
  void savepointsBelongToTheirConnectionAndTransaction() throws SQLException {
    connection.setAutoCommit(false);
    update(connection, "INSERT INTO t (id) VALUES (6)");
    Savepoint named = connection.setSavepoint("before");
    Savepoint later = connection.setSavepoint();
    update(connection, "INSERT INTO t (id) VALUES (7)");
    assertThat(named.getSavepointName()).isEqualTo("before");
    fails("3B001", named::getSavepointId);
    fails("3B001", later::getSavepointName);
    try (Connection other = begin(db.url())) {
      fails("3B001", () -> other.rollback(named));
    }

    connection.rollback(named);
    fails("3B001", () -> connection.rollback(later));
    connection.commit();

    fails("3B001", () -> connection.rollback(named));
    assertThat(row(stored(6), stored(7))).isEqualTo(row(true, false));
  }

  @Test
  void settingsAreReportedBack() throws SQLException {
    assertThat(
            row(
                connection.getAutoCommit(),
                connection.isReadOnly(),
                connection.getSchema(),
                connection.getCatalog(),
                connection.isValid(30)))
        .isEqualTo(row(true, false, db.keyspace(), null, true));
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
    assertThat(connection.getTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
    fails("22023", () -> connection.setTransactionIsolation(Connection.TRANSACTION_NONE));
    connection.setReadOnly(true);
    fails("25006", () -> update(connection, "INSERT INTO t (id) VALUES (8)"));
    connection.setSchema("system");
    assertThat(value(connection, "SELECT key FROM local")).isEqualTo("local");
    assertThat(connection.nativeSQL("SELECT {d '2017-07-03'}"))
        .matches("SELECT +DATE +'2017-07-03'");
  }

  @Test
  void aRefusedStatementLeavesAPooledConnectionAndItsTransactionAlive() throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(db.url());
    config.setAutoCommit(false);
    config.setMaximumPoolSize(1);
    try (HikariDataSource pool = new HikariDataSource(config)) {
      AccordConnection physical;
      try (Connection pooled = pool.getConnection()) {
        physical = pooled.unwrap(AccordConnection.class);
        update(pooled, "INSERT INTO t (id) VALUES (9)");
        fails("42000", () -> update(pooled, "INSERT INTO t (id) VALUES (10) USING TTL 5"));
        fails("42000", pooled::createSQLXML);
        pooled.commit();
      }
      try (Connection again = pool.getConnection()) {
        assertThat(again.unwrap(AccordConnection.class)).isSameAs(physical);
      }
    }
    assertThat(row(stored(9), stored(10))).isEqualTo(row(true, false));
  }

  @Test
  void aStaleVersionCarriesItsRow() throws SQLException {
    update(connection, "INSERT INTO t VALUES (11, 0, 2)");
    OptimisticLockException stale =
        (OptimisticLockException)
            fails(
                "40001",
                () -> update(connection, "UPDATE t SET version = 2 WHERE id = 11 AND version = 1"));
    assertThat(
            row(
                stale.getTable(),
                stale.getKey(),
                stale.getExpectedVersion(),
                stale.getActualVersion(),
                stale.getErrorCode()))
        .isEqualTo(row(db.keyspace() + ".t", Map.of("id", 11), 1, 2, 0));
  }
}
