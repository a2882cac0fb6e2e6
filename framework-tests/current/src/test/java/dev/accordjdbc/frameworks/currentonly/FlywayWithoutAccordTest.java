package dev.accordjdbc.frameworks.currentonly;

import dev.accordjdbc.frameworks.Race;
import dev.accordjdbc.frameworks.flyway.FlywayRaceTest;
import dev.accordjdbc.testkit.CassandraExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FlywayWithoutAccordTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.lwt();

  @Test
  void racingMigratorsApplyEachMigrationOnce() throws Exception {
    FlywayRaceTest.assertAppliedOnce(db, Race.of(3, number -> FlywayRaceTest.migrate(db.url())));
  }
}
