package dev.accordjdbc.conformance.connect;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.AccordDataSource;
import dev.accordjdbc.AccordListener;
import dev.accordjdbc.MicrometerListener;
import dev.accordjdbc.testkit.CassandraExtension;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ObservabilityTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  @BeforeAll
  static void createTable() throws SQLException {
    try (Connection connection = db.connect()) {
      execute(connection, "CREATE TABLE notes (id int PRIMARY KEY, body text)");
    }
  }

  private static Connection connect(AccordListener listener) throws SQLException {
    AccordDataSource source = new AccordDataSource(db.url());
    source.setEventListener(listener);
    return source.getConnection();
  }

  @Test
  void micrometerCountsCommitsConflictsReplaysAndScans() throws SQLException {
    MeterRegistry registry = new SimpleMeterRegistry();
    String table = db.keyspace() + ".notes";
    try (Connection watched = connect(new MicrometerListener(registry));
        Connection other = db.connect()) {
      update(watched, "INSERT INTO notes VALUES (1, 'a')");
      rows(watched, "SELECT * FROM notes");

      watched.setAutoCommit(false);
      update(watched, "UPDATE notes SET body = body || 'b' WHERE id = 1");
      update(other, "UPDATE notes SET body = 'x' WHERE id = 1");
      watched.commit();
      assertThat(registry.get("accord.jdbc.replays").tag("table", table).counter().count())
          .isEqualTo(1);

      assertThat(value(watched, "SELECT body FROM notes WHERE id = 1")).isEqualTo("xb");
      update(watched, "UPDATE notes SET body = 'c' WHERE id = 1");
      update(other, "UPDATE notes SET body = 'y' WHERE id = 1");
      fails("40001", watched::commit);
    }
    assertThat(registry.get("accord.jdbc.commits").tag("path", "accord").timer().count())
        .isEqualTo(2);
    assertThat(registry.get("accord.jdbc.conflicts").tag("table", table).counter().count())
        .isEqualTo(1);
    assertThat(registry.get("accord.jdbc.scans").tag("table", table).counter().count())
        .isEqualTo(1);
    assertThat(registry.get("accord.jdbc.fences").tag("result", "unknown").counter().count())
        .isZero();
  }

  @Test
  void theUrlNamesAListener() throws SQLException {
    MeterRegistry registry = new SimpleMeterRegistry();
    Metrics.addRegistry(registry);
    try (Connection connection =
        DriverManager.getConnection(db.url("listener=dev.accordjdbc.MicrometerListener"))) {
      update(connection, "INSERT INTO notes VALUES (2, 'a')");
      assertThat(registry.get("accord.jdbc.commits").tag("path", "accord").timer().count())
          .isEqualTo(1);
    } finally {
      Metrics.removeRegistry(registry);
    }
  }

  @Test
  void anEventHoldsNoValueAndAListenerCannotFailACommit() throws SQLException {
    List<AccordListener.Commit> heard = new ArrayList<>();
    AccordListener failing =
        new AccordListener() {
          @Override
          public void onCommit(Commit commit) {
            heard.add(commit);
            throw new AssertionError("a listener's own fault");
          }
        };
    try (Connection connection = connect(failing)) {
      assertThat(update(connection, "INSERT INTO notes VALUES (3, 'private')")).isEqualTo(1);
      assertThat(value(connection, "SELECT body FROM notes WHERE id = 3")).isEqualTo("private");
    }
    assertThat(heard).singleElement().asString().contains("notes").doesNotContain("private");
  }
}
