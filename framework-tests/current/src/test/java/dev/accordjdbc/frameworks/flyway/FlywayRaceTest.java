package dev.accordjdbc.frameworks.flyway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.frameworks.Jdbc;
import dev.accordjdbc.frameworks.Processes;
import dev.accordjdbc.testkit.CassandraExtension;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

public class FlywayRaceTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  public static int migrate(String url) {
    return Flyway.configure()
        .dataSource(url, null, null)
        .locations("flyway/race")
        .load()
        .migrate()
        .migrationsExecuted;
  }

  public static void main(String[] args) throws Exception {
    Processes.whenBothAreReady(args[0], () -> migrate(args[0]));
  }

  public static void assertAppliedOnce(CassandraExtension db, List<Integer> executed) {
    assertThat(executed.stream().mapToInt(count -> count).sum()).isEqualTo(4);
    assertThat(Jdbc.on(db).queryForObject("SELECT runs FROM tally", Integer.class)).isEqualTo(1111);
    assertThat(Jdbc.on(db).queryForList("SELECT success FROM flyway_schema_history", Boolean.class))
        .containsExactly(true, true, true, true);
  }

  @Test
  void twoProcessesStartedTogetherApplyEachMigrationOnce() throws Exception {
    assertAppliedOnce(db, Processes.race(FlywayRaceTest.class, db.url()));
  }
}
