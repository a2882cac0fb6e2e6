package dev.accordjdbc.frameworks.flyway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.frameworks.Jdbc;
import dev.accordjdbc.testkit.CassandraExtension;
import dev.accordjdbc.testkit.TestKeyspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

class FlywayTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  @TempDir Path scripts;
  private JdbcTemplate jdbc;
  private String history;

  @BeforeAll
  static void createLedger() {
    Jdbc.on(db).execute("CREATE TABLE ledger (id INT PRIMARY KEY, amount INT)");
  }

  @BeforeEach
  void nameHistory() {
    jdbc = Jdbc.on(db);
    history = "history_" + UUID.randomUUID().toString().substring(0, 8);
  }

  private FluentConfiguration flyway() {
    return flyway(db.url()).table(history).baselineOnMigrate(true).baselineVersion("0");
  }

  private FluentConfiguration flyway(String url) {
    return Flyway.configure()
        .dataSource(url, null, null)
        .sqlMigrationSuffixes(".sql", ".cql")
        .locations("filesystem:" + scripts);
  }

  private void write(String name, String script) throws IOException {
    Files.writeString(scripts.resolve(name), script);
  }

  private List<Integer> ledger(int from, int to) {
    return jdbc.queryForList(
        "SELECT id FROM ledger WHERE id BETWEEN ? AND ? ORDER BY id", Integer.class, from, to);
  }

  @Test
  void runsSqlAndCqlThenCleans() throws Exception {
    write(
        "V1__sql.sql",
        """
        \uFEFF-- a comment; with a semicolon\r
        CREATE SEQUENCE ids;\r
        CREATE TABLE ${table} (id INT PRIMARY KEY, body VARCHAR(50));
        INSERT INTO ${table} VALUES (1, 'a; b');
        CREATE VIEW bodies AS SELECT body FROM ${table};
        /* nothing; follows */
        """);
    write(
        "V2__cql.cql",
        """
        CREATE TYPE point (x int, y int);
        CREATE TYPE line (a frozen<point>, b frozen<point>);
        // Cassandra's own comment; with a semicolon
        CREATE TABLE shapes (id int PRIMARY KEY, tags set<text>, edge frozen<line>) WITH gc_grace_seconds = 60;
        BEGIN BATCH
          INSERT INTO shapes (id, tags) VALUES (1, {$$it's; fine$$});
          INSERT INTO shapes (id, tags) VALUES (2, {'b'});
        APPLY BATCH;
        BEGIN TRANSACTION
          UPDATE notes SET body = 'c; d' WHERE id = 2;
        COMMIT TRANSACTION
        """);
    write("V3__empty.sql", "-- nothing yet\n");

    try (TestKeyspace keyspace = db.server().createKeyspace("clean")) {
      Flyway flyway =
          flyway(keyspace.url()).placeholders(Map.of("table", "notes")).cleanDisabled(false).load();
      assertThat(flyway.migrate().migrationsExecuted).isEqualTo(3);
      assertThat(flyway.migrate().migrationsExecuted).isZero();
      assertThat(jdbc.queryForList("SELECT body FROM " + keyspace.name() + ".bodies", String.class))
          .containsExactlyInAnyOrder("a; b", "c; d");
      assertThat(
              jdbc.queryForObject(
                  "SELECT count(*) FROM " + keyspace.name() + ".shapes", Integer.class))
          .isEqualTo(2);

      flyway.clean();

      assertThat(flyway.info().applied()).isEmpty();
      assertThat(flyway.migrate().migrationsExecuted).isEqualTo(3);
    }
  }

  @Test
  void aFailedDataMigrationLeavesNothingAndCanBeRepaired() throws Exception {
    write("V1__data.sql", "INSERT INTO ledger VALUES (1, 0);\n\nINSERT INTO ledger VALUES (1, 0);");

    assertThatThrownBy(() -> flyway().load().migrate()).hasMessageMatching("(?s).*Line +: 3.*");
    assertThat(ledger(1, 9)).isEmpty();

    write("V1__data.sql", "INSERT INTO ledger VALUES (1, 0), (2, 0)");
    flyway().load().repair();
    flyway().load().migrate();
    assertThat(ledger(1, 9)).containsExactly(1, 2);
  }

  @Test
  void aMigrationWhoseCommitFailsIsNotRecorded() {
    Flyway flyway =
        flyway()
            .javaMigrations(
                new V1__Interrupted(() -> jdbc.update("INSERT INTO ledger VALUES (10, 1)")))
            .load();

    assertThatThrownBy(flyway::migrate).hasStackTraceContaining("23505");

    assertThat(flyway.info().pending()).hasSize(1);
    assertThat(ledger(10, 19)).containsExactly(10);
  }

  @Test
  void aMalformedScriptIsRefusedBeforeAnyOfItRuns() throws Exception {
    write("V1__open_quote.sql", "INSERT INTO ledger VALUES (20, 0);\nSELECT 'oops");

    assertThatThrownBy(() -> flyway().load().migrate())
        .hasMessageContaining("V1__open_quote.sql")
        .hasMessageContaining("line 2");
    assertThat(ledger(20, 29)).isEmpty();
  }

  @Test
  void waitsForALiveHolderAndTakesOverFromADeadOne() throws Exception {
    flyway().load().migrate();
    write("V1__data.sql", "INSERT INTO ledger VALUES (30, 0)");

    jdbc.update(holdLock(Duration.ofHours(1)));
    assertThatThrownBy(() -> flyway().lockRetryCount(1).load().migrate())
        .hasMessageContaining("lockRetryCount");
    assertThat(ledger(30, 39)).isEmpty();

    jdbc.update(holdLock(Duration.ofSeconds(1)));
    flyway().load().migrate();
    assertThat(ledger(30, 39)).containsExactly(30);
  }

  @Test
  void aProcessThatLostItsLockRunsNoFurtherStatement() throws Exception {
    write(
        "V1__overtaken.cql",
        holdLock(Duration.ofHours(1)) + ";\nINSERT INTO ledger VALUES (40, 0);");

    assertThatThrownBy(() -> flyway().load().migrate())
        .hasStackTraceContaining("migration lock lapsed");
    assertThat(ledger(40, 49)).isEmpty();
  }

  /** The statement by which another process would come to hold this test's lock. */
  private String holdLock(Duration lease) {
    return "UPDATE accord_jdbc_locks_v1 USING TTL %d SET aj_holder = %s WHERE aj_lock = 'flyway:%s'"
        .formatted(lease.toSeconds(), UUID.randomUUID(), history);
  }

  /** Writes two rows, and lets something else happen before they are committed. */
  static class V1__Interrupted extends BaseJavaMigration {
    private final Runnable meanwhile;

    V1__Interrupted(Runnable meanwhile) {
      this.meanwhile = meanwhile;
    }

    @Override
    public void migrate(Context context) throws SQLException {
      try (Statement statement = context.getConnection().createStatement()) {
        statement.execute("INSERT INTO ledger VALUES (10, 0), (11, 0)");
      }
      meanwhile.run();
    }
  }
}
