package dev.accordjdbc.conformance.isolation;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.workload.Backend;
import dev.accordjdbc.testkit.CassandraExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs every scenario at every level, and holds the manual's tables to the results. */
class AnomaliesTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  private static final Path MANUAL = Path.of("..", "docs", "isolation.md");
  private static final String POSSIBLE = "**possible**";

  private enum Level {
    UNVALIDATED("validateReads=false", Connection.TRANSACTION_READ_COMMITTED),
    READ_COMMITTED("", Connection.TRANSACTION_READ_COMMITTED),
    REPEATABLE_READ("", Connection.TRANSACTION_REPEATABLE_READ),
    SERIALIZABLE("", Connection.TRANSACTION_SERIALIZABLE);

    private final String options;
    private final int isolation;

    Level(String options, int isolation) {
      this.options = options;
      this.isolation = isolation;
    }
  }

  @ParameterizedTest
  @EnumSource
  void manualListsWhatHappens(Backend backend) throws Exception {
    CassandraExtension db = backend == Backend.ACCORD ? accord : lwt;
    List<String> table = new ArrayList<>();
    // These stay open so that the races reuse their sessions.
    try (Connection connection = db.connect();
        Connection unvalidated = begin(db.url(Level.UNVALIDATED.options))) {
      execute(connection, Race.TABLE);
      assertThat(unvalidated.isValid(0)).isTrue();
      for (Scenario scenario : Scenario.ALL) {
        List<String> cells = new ArrayList<>(List.of(scenario.anomaly(), scenario.variant()));
        for (Level level : Level.values()) {
          cells.add(result(scenario, backend, db.url(level.options), level));
        }
        assertThat(cells).as("at SERIALIZABLE").last().isNotEqualTo(POSSIBLE);
        table.add("| " + String.join(" | ", cells) + " |");
      }
    }

    assertThat(String.join("\n", table))
        .isEqualTo(documentedRows(backend == Backend.ACCORD ? "## On Accord" : "## On LWT"));
  }

  private static String result(Scenario scenario, Backend backend, String url, Level level)
      throws SQLException {
    try (Race race = new Race(backend, url, level.isolation)) {
      if (scenario.script().run(race, race.party(), race.party())) {
        return POSSIBLE;
      }
      return race.refused() ? "refused" : "prevented";
    }
  }

  private static String documentedRows(String heading) throws IOException {
    return Files.readAllLines(MANUAL).stream()
        .dropWhile(line -> !line.startsWith(heading))
        .dropWhile(line -> !line.startsWith("|---"))
        .skip(1)
        .takeWhile(line -> line.startsWith("|"))
        .collect(joining("\n"));
  }
}
