package dev.accordjdbc.conformance.faults;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A page of an Accord table costs the server its whole token range, so the ranges must be narrow.
 */
class AccordScanTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final int ROWS = 12_000;
  private static final Predicate<String> SCAN =
      cql -> cql.startsWith("SELECT") && cql.contains("\"many\"");

  @BeforeAll
  static void fill() throws SQLException {
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "CREATE TABLE many (id INT PRIMARY KEY, kind INT)",
          "CREATE INDEX ON many (kind)");
      try (PreparedStatement upsert =
          connection.prepareStatement("UPSERT INTO many VALUES (?, ?)")) {
        for (int id = 0; id < ROWS; id++) {
          upsert.setInt(1, id);
          upsert.setInt(2, id % 100);
          upsert.addBatch();
        }
        upsert.executeBatch();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "5000, SELECT id FROM many, 12000",
    "300, SELECT id FROM many, 12000",
    "5000, SELECT id FROM many LIMIT 3, 3",
    "300, SELECT id FROM many LIMIT 2000 OFFSET 11000, 1000",
    "50, SELECT id FROM many WHERE kind = 7, 120",
    "50, SELECT id FROM many WHERE kind = 7 LIMIT 100, 100"
  })
  void eachRowComesOnceAndNoRequestCoversTheRing(int fetchSize, String query, int count)
      throws Exception {
    try (Rig rig = new Rig(db, "fetchSize=" + fetchSize)) {
      List<Object> ids = column(rig.connect(), query);

      assertThat(ids).hasSize(count);
      assertThat(Set.copyOf(ids)).hasSize(count);
      assertThat(rig.proxy.count(SCAN)).isPositive();
      assertThat(rig.proxy.count(SCAN.and(cql -> !cql.contains("token(")))).isZero();
    }
  }
}
