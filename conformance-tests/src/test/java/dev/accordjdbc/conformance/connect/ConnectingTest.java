package dev.accordjdbc.conformance.connect;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.AccordDataSource;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import dev.accordjdbc.testkit.CassandraExtension;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ConnectingTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
  }

  private static SQLException refused(String url) {
    return fails("08001", () -> DriverManager.getConnection(url).close());
  }

  @Test
  void aClosedPortIsNamedAndOneLiveHostIsEnough() throws Exception {
    String closed;
    try (ServerSocket socket = listen()) {
      closed = "127.0.0.1:" + socket.getLocalPort();
    }
    assertThat(refused("jdbc:accord://" + closed).getMessage())
        .contains(closed, "connection refused");
    try (Connection connection =
        DriverManager.getConnection(db.url().replace("//", "//" + closed + ","))) {
      assertThat(connection.isValid(0)).isTrue();
    }
  }

  @Test
  void aSilentPortIsGivenUpOn() throws Exception {
    try (ServerSocket silent = listen()) {
      String url = "jdbc:accord://127.0.0.1:" + silent.getLocalPort();
      assertThat(refused(url + "?connectTimeout=200").getMessage())
          .contains("connectTimeout of 200 ms");
      AccordDataSource source = new AccordDataSource(url);
      source.setLoginTimeout(1);
      assertThat(fails("08001", source::getConnection).getMessage())
          .contains("connectTimeout of 1000 ms");
    }
  }

  @Test
  void otherMistakesAreNamed() {
    assertThat(refused(db.url("enableSsl=true")).getMessage()).contains("this port uses TLS");
    assertThat(refused(db.url("localDatacenter=mars")).getMessage())
        .contains("mars", "datacenter1");
    assertThat(refused(db.url("listener=java.lang.String")).getMessage())
        .contains("does not implement AccordListener");
    assertThat(refused(db.url("fetchsise=1")).getMessage()).contains("Did you mean fetchSize?");
    assertThat(refused("jdbc:accord:///shop").getMessage()).contains("names no host");
    assertThat(fails("08001", new AccordDataSource()::getConnection).getMessage())
        .contains("setUrl");
  }

  @Test
  void connectionsShareASessionUntilTheLastCloses() throws SQLException {
    String url = db.url("fetchSize=4321&connectTimeout=9000");
    Connection first = DriverManager.getConnection(url);
    Connection second = DriverManager.getConnection(url.replace(db.keyspace(), "system"));
    CqlSession session;
    try (Cluster cluster = Cluster.acquire(Settings.parse(url, null))) {
      session = cluster.cqlSession();
    }
    first.close();
    first.close();
    assertThat(session.isClosed()).isFalse();
    assertThat(rows(second, "SELECT release_version FROM local")).hasSize(1);
    second.close();
    assertThat(session.isClosed()).isTrue();
  }

  @Test
  void threadsThatOpenAndCloseAtOnceAlwaysGetALiveSession() {
    List<CompletableFuture<Void>> threads =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    CompletableFuture.runAsync(
                        () -> {
                          for (int round = 0; round < 10; round++) {
                            try (Connection connection =
                                DriverManager.getConnection(db.url("fetchSize=4322"))) {
                              assertThat(
                                      rows(connection, "SELECT release_version FROM system.local"))
                                  .hasSize(1);
                            } catch (SQLException e) {
                              throw new AssertionError(e);
                            }
                          }
                        },
                        work -> new Thread(work).start()))
            .toList();
    threads.forEach(CompletableFuture::join);
  }

  @Test
  void theDriverAndTheDataSourceOfferEveryOption() throws SQLException {
    List<String> names = Option.all().stream().map(Option::name).toList();
    assertThat(DriverManager.getDriver(db.url()).getPropertyInfo(db.url(), new Properties()))
        .extracting(info -> info.name)
        .containsExactlyInAnyOrderElementsOf(names);
    assertThat(AccordDataSource.class.getMethods())
        .extracting(Method::getName)
        .containsAll(
            names.stream()
                .map(name -> "set" + Character.toUpperCase(name.charAt(0)) + name.substring(1))
                .toList());
    assertThatThrownBy(() -> new AccordDataSource().setWrites("fast"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("checked, blind");
  }

  @Test
  void hikariConfiguresTheDataSourceByItsSetters() throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setDataSourceClassName(AccordDataSource.class.getName());
    config.setMaximumPoolSize(1);
    Map.of(
            "url",
            db.url("onStaleVersion=throw"),
            "onStaleVersion",
            "count",
            "fetchSize",
            "10",
            "prepareBlocks",
            "true")
        .forEach(config::addDataSourceProperty);
    try (HikariDataSource pool = new HikariDataSource(config);
        Connection connection = pool.getConnection()) {
      execute(connection, "CREATE TABLE docs (id int PRIMARY KEY, version int)");
      assertThat(update(connection, "UPDATE docs SET version = 2 WHERE id = 1 AND version = 1"))
          .isZero();
    }
  }

  @Test
  void theConfigFileCannotTurnOnClientTimestampsOrRetries(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("driver.conf"),
            """
        datastax-java-driver {
          basic.request.default-idempotence = true
          advanced.retry-policy.class = ConsistencyDowngradingRetryPolicy
          advanced.timestamp-generator.class = AtomicTimestampGenerator
        }""");
    try (Cluster cluster = Cluster.acquire(Settings.parse(db.url("configFile=" + file), null))) {
      var context = cluster.cqlSession().getContext();
      var policy = context.getRetryPolicy("default");
      SimpleStatement write = SimpleStatement.newInstance("UPDATE");
      assertThat(context.getTimestampGenerator().next()).isEqualTo(Long.MIN_VALUE);
      assertThat(
              context
                  .getConfig()
                  .getDefaultProfile()
                  .getBoolean(() -> "basic.request.default-idempotence"))
          .isFalse();
      assertThat(
              policy
                  .onUnavailableVerdict(write, ConsistencyLevel.QUORUM, 2, 1, 0)
                  .getRetryDecision())
          .hasToString("RETHROW");
      assertThat(
              policy
                  .onReadTimeoutVerdict(write, ConsistencyLevel.QUORUM, 2, 2, false, 0)
                  .getRetryDecision())
          .hasToString("RETHROW");
      assertThat(
              policy
                  .onUnavailableVerdict(write.setIdempotent(true), ConsistencyLevel.QUORUM, 2, 1, 0)
                  .getRetryDecision())
          .hasToString("RETRY_NEXT");
    }
  }
}
