package dev.accordjdbc.frameworks.currentonly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.frameworks.Processes;
import dev.accordjdbc.testkit.CassandraServer;
import dev.accordjdbc.testkit.CassandraVersion;
import dev.accordjdbc.testkit.TestKeyspace;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;
import liquibase.Contexts;
import liquibase.LabelExpression;
import liquibase.Liquibase;
import liquibase.UpdateSummaryEnum;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.LiquibaseException;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

public class LiquibaseTest {
  private static final CassandraVersion ACCORD = CassandraVersion.V6_0;

  static {
    System.setProperty("liquibase.analytics.enabled", "false");
    System.setProperty("liquibase.changelogLockPollRate", "1");
  }

  private static Liquibase open(String url, String changelog)
      throws SQLException, LiquibaseException {
    Liquibase liquibase =
        new Liquibase(
            changelog,
            new ClassLoaderResourceAccessor(),
            new JdbcConnection(DriverManager.getConnection(url)));
    liquibase.setShowSummary(UpdateSummaryEnum.OFF);
    return liquibase;
  }

  private static TestKeyspace keyspace(CassandraVersion version) {
    return CassandraServer.shared(version).createKeyspace("liquibase");
  }

  private static JdbcTemplate jdbc(TestKeyspace keyspace) {
    return new JdbcTemplate(new DriverManagerDataSource(keyspace.url()));
  }

  @Test
  void appliesAChangelogOnceAndRollsItBack() throws Exception {
    try (TestKeyspace keyspace = keyspace(ACCORD);
        Liquibase liquibase = open(keyspace.url(), "liquibase/schema.yaml")) {
      JdbcTemplate jdbc = jdbc(keyspace);
      liquibase.update();
      liquibase.update();

      assertThat(jdbc.queryForList("SELECT title FROM titles ORDER BY title", String.class))
          .containsExactly("Draught", "Leak, in the kitchen ceiling", "untitled");
      assertThat(jdbc.queryForObject("SELECT max(id) FROM ticket", Integer.class)).isEqualTo(100);
      assertThat(jdbc.queryForObject("SELECT active FROM owner", Boolean.class)).isTrue();
      assertThat(jdbc.queryForObject("SELECT count(*) FROM tags", Integer.class)).isEqualTo(2);
      assertThrows(DataIntegrityViolationException.class, () -> jdbc.update("DELETE FROM owner"));

      liquibase.rollback(4, new Contexts(), new LabelExpression());

      assertThat(jdbc.queryForObject("SELECT count(*) FROM databasechangelog", Integer.class))
          .isZero();
      assertThrows(DataAccessException.class, () -> jdbc.queryForList("SELECT * FROM owner"));
    }
  }

  @Test
  void aFailedChangeSetWritesNothingAndFreesTheLock() throws Exception {
    try (TestKeyspace keyspace = keyspace(ACCORD);
        Liquibase liquibase = open(keyspace.url(), "liquibase/failing.sql")) {
      assertThatThrownBy(liquibase::update).hasMessageContaining("duplicate");

      assertThat(jdbc(keyspace).queryForList("SELECT * FROM ledger")).isEmpty();
      assertThat(liquibase.listLocks()).isEmpty();
    }
  }

  public static void main(String[] args) throws Exception {
    Processes.whenBothAreReady(
        args[0],
        () -> {
          try (Liquibase liquibase = open(args[0], "liquibase/race.sql")) {
            liquibase.update();
            return liquibase.listUnrunChangeSets(new Contexts(), new LabelExpression()).size();
          }
        });
  }

  static Stream<CassandraVersion> versions() {
    return Stream.of(ACCORD, CassandraVersion.lwt());
  }

  @ParameterizedTest
  @MethodSource("versions")
  void twoProcessesStartedTogetherApplyEachChangeSetOnce(CassandraVersion version)
      throws Exception {
    try (TestKeyspace keyspace = keyspace(version)) {
      assertThat(Processes.race(LiquibaseTest.class, keyspace.url())).containsExactly(0, 0);

      assertThat(jdbc(keyspace).queryForObject("SELECT runs FROM tally", Integer.class))
          .isEqualTo(11);
      assertThat(
              jdbc(keyspace)
                  .queryForList(
                      "SELECT id FROM databasechangelog ORDER BY orderexecuted", String.class))
          .containsExactly("tally", "more");
    }
  }
}
