package dev.accordjdbc.conformance.faults;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.accordjdbc.testkit.CassandraVersion;
import dev.accordjdbc.testkit.LocalCluster;
import dev.accordjdbc.testkit.LocalNode;
import dev.accordjdbc.testkit.TestKeyspace;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which of three nodes gets a client's Accord work. */
class CoordinatorTest {
  private static final int ROUNDS = 90;

  /** More than the driver's own upkeep sends to a node, and less than a third of the rounds. */
  private static final int BUSY = 20;

  private static final AtomicInteger NEXT_ID = new AtomicInteger();
  private static LocalCluster cluster;
  private static TestKeyspace keyspace;

  /** In the order in which they become the coordinator. */
  private static List<Node> nodes;

  private interface Work {
    void run(Connection connection, int id) throws SQLException;
  }

  @BeforeAll
  static void start() throws SQLException {
    cluster =
        LocalCluster.builder(CassandraVersion.V6_0)
            .nodes(3)
            .jvmOptions("-XX:TieredStopAtLevel=1")
            .start();
    keyspace = cluster.createKeyspace("coordinator");
    nodes =
        cluster.cql().getMetadata().getNodes().values().stream()
            .sorted(Comparator.comparing((Node node) -> node.getHostId().toString()).reversed())
            .toList();
    try (Connection connection = keyspace.connect()) {
      execute(
          connection,
          "CREATE TABLE entry (id int, line int, amount int, PRIMARY KEY (id, line))",
          "INSERT INTO entry VALUES (0, 1, 10), (0, 2, 20), (0, 3, 30)");
    }
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  static Stream<Named<Work>> kindsOfWork() {
    return Stream.of(
        Named.of("commit", CoordinatorTest::insert),
        Named.of(
            "point read", (c, id) -> rows(c, "SELECT * FROM entry WHERE id = ? AND line = 1", id)),
        Named.of("slice", (c, id) -> rows(c, "SELECT * FROM entry WHERE id = ?", id)),
        Named.of(
            "pages", (c, id) -> assertThat(rows(c, "SELECT * FROM entry WHERE id = 0")).hasSize(3)),
        Named.of("scan", (c, id) -> rows(c, "SELECT * FROM entry LIMIT 1")),
        Named.of("blind write", (c, id) -> update(c, "UPSERT INTO entry VALUES (?, 1, 1)", id)),
        Named.of(
            "CQL", (c, id) -> rows(c, "SELECT WRITETIME(amount) FROM entry WHERE id = ?", id)));
  }

  @ParameterizedTest
  @MethodSource("kindsOfWork")
  void everyClientSendsEveryKindOfWorkToOneNode(Work work) throws SQLException {
    // Each is a client of its own, since the last connection closes the session.
    try (Connection connection = DriverManager.getConnection(keyspace.url("fetchSize=2"))) {
      assertThat(busyNodes(connection, work)).containsExactly(nodes.get(0));
    }
  }

  @Test
  void routingByTokenUsesEveryReplica() throws SQLException {
    try (Connection connection = DriverManager.getConnection(keyspace.url("accordRouting=token"))) {
      Work reads =
          (c, id) -> {
            for (int line = 0; line < 6; line++) {
              rows(c, "SELECT * FROM entry WHERE id = ? AND line = ?", id, line);
            }
          };
      assertThat(busyNodes(connection, reads)).hasSize(3);
    }
  }

  @Test
  void workMovesFromAFrozenCoordinatorAndReturns() throws Exception {
    LocalNode home =
        cluster.nodes().stream()
            .filter(node -> node.address().equals(nodes.get(0).getEndPoint().resolve()))
            .findFirst()
            .orElseThrow();
    try (Connection connection = DriverManager.getConnection(keyspace.url("requestTimeout=3s"));
        Statement paged = connection.createStatement()) {
      String amounts = "SELECT amount FROM entry WHERE id = ?";
      insert(connection, NEXT_ID.incrementAndGet());
      assertThat(column(connection, amounts, 0)).hasSize(3);
      paged.setFetchSize(1);
      ResultSet begun =
          paged.executeQuery("SELECT WRITETIME(amount), amount FROM entry WHERE id = 0");
      int id = NEXT_ID.incrementAndGet();

      home.freeze();
      try {
        insert(connection, id);
        assertThat(column(connection, amounts, id)).containsExactly(id);
        assertThat(rows(begun)).extracting(row -> row.get(1)).containsExactly(10, 20, 30);
      } finally {
        home.resume();
      }

      Waits.until("the coordinator's return", () -> readsGoTo(nodes.get(0), connection));
    }
  }

  private static boolean readsGoTo(Node node, Connection connection) {
    try {
      return busyNodes(connection, (c, id) -> rows(c, "SELECT * FROM entry WHERE id = ?", id))
          .equals(List.of(node));
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private static void insert(Connection connection, int id) throws SQLException {
    assertThat(update(connection, "INSERT INTO entry VALUES (?, 1, ?)", id, id)).isEqualTo(1);
  }

  private static List<Node> busyNodes(Connection connection, Work work) throws SQLException {
    work.run(connection, NEXT_ID.incrementAndGet());
    List<Long> before = nodes.stream().map(CoordinatorTest::requests).toList();
    for (int i = 0; i < ROUNDS; i++) {
      work.run(connection, NEXT_ID.incrementAndGet());
    }
    return nodes.stream()
        .filter(node -> requests(node) - before.get(nodes.indexOf(node)) >= BUSY)
        .toList();
  }

  private static long requests(Node node) {
    SimpleStatement query =
        SimpleStatement.newInstance("SELECT SUM(request_count) FROM system_views.clients")
            .setConsistencyLevel(ConsistencyLevel.ONE)
            .setNode(node);
    return cluster.cql().execute(query).one().getLong(0);
  }
}
