package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way to end a statement that would otherwise run for days. */
@Timeout(120)
class CancellationTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final String PRODUCT = " FROM t a, t b, t c, t d, t e, t f";
  private static final String ENDLESS =
      "SELECT max(a.id + b.id + c.id + d.id + e.id + f.id)" + PRODUCT;

  private final CountDownLatch scanning = new CountDownLatch(1);
  private Connection connection;
  private Statement statement;

  @BeforeAll
  static void createRows() throws SQLException {
    try (Connection setup = db.connect()) {
      execute(
          setup,
          "CREATE TABLE t (id int PRIMARY KEY)",
          "CREATE TABLE written (id int PRIMARY KEY)",
          IntStream.range(0, 100)
              .mapToObj(id -> "(" + id + ")")
              .collect(joining(",", "INSERT INTO t VALUES ", "")));
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    Properties properties = new Properties();
    properties.put(
        "listener",
        new AccordListener() {
          @Override
          public void onScan(String table) {
            scanning.countDown();
          }
        });
    connection = DriverManager.getConnection(db.url(), properties);
    statement = connection.createStatement();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private void endFromAnotherThread(Executable end) throws Exception {
    FutureTask<Void> ending =
        new FutureTask<>(
            () -> {
              scanning.await();
              assertThatCode(end::execute).doesNotThrowAnyException();
              return null;
            });
    new Thread(ending).start();
    fails("57014", () -> statement.executeQuery(ENDLESS));
    ending.get();
  }

  @Test
  void cancelEndsTheStatementAndKeepsTheTransaction() throws Exception {
    connection.setAutoCommit(false);
    statement.executeUpdate("INSERT INTO written VALUES (1)");
    endFromAnotherThread(statement::cancel);
    connection.commit();
    assertThat(rows(statement.executeQuery("SELECT id FROM written WHERE id = 1"))).hasSize(1);
  }

  @Test
  void cancelBetweenExecutionsDoesNotTouchTheNext() throws SQLException {
    statement.cancel();
    statement.execute("SELECT 1");
    statement.cancel();
    assertThat(statement.executeUpdate("INSERT INTO written VALUES (2)")).isEqualTo(1);
  }

  @Test
  void cancelEndsAStreamThatIsBeingRead() throws SQLException {
    ResultSet result = statement.executeQuery("SELECT a.id" + PRODUCT);
    statement.cancel();
    fails("57014", () -> rows(result));
  }

  @Test
  void closingTheStatementEndsIt() throws Exception {
    endFromAnotherThread(statement::close);
    assertThat(value(connection, "SELECT 1")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closingOrAbortingTheConnectionEndsItAndDropsTheTransaction(boolean abort) throws Exception {
    connection.setAutoCommit(false);
    statement.executeUpdate("INSERT INTO written VALUES (3)");
    endFromAnotherThread(abort ? () -> connection.abort(Runnable::run) : connection::close);
    fails("08003", connection::commit);
    try (Connection other = db.connect()) {
      assertThat(rows(other, "SELECT id FROM written WHERE id = 3")).isEmpty();
    }
  }

  @Test
  void anInterruptEndsTheStatementAndStaysSet() throws SQLException {
    Thread.currentThread().interrupt();
    fails("57014", () -> statement.executeUpdate("INSERT INTO written VALUES (4)"));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(rows(connection, "SELECT id FROM written WHERE id = 4")).isEmpty();
  }

  @Test
  void aQueryTimeoutLeavesTheConnectionOpen() throws SQLException {
    connection.setNetworkTimeout(Runnable::run, 600_000);
    statement.setQueryTimeout(1);
    assertThat((Throwable) fails("HYT00", () -> statement.executeQuery(ENDLESS)))
        .isInstanceOf(SQLTimeoutException.class);
    assertThat(value(connection, "SELECT 1")).isEqualTo(1);
  }

  @Test
  void aNetworkTimeoutClosesIt() throws SQLException {
    connection.setNetworkTimeout(Runnable::run, 100);
    fails("HYT00", () -> statement.executeQuery(ENDLESS));
    assertThat(connection.isClosed()).isTrue();
  }
}
