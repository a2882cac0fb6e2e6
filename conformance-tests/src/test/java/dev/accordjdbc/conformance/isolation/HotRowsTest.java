package dev.accordjdbc.conformance.isolation;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.conformance.workload.Events;
import dev.accordjdbc.conformance.workload.Load;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HotRowsTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final int THREADS = 32;
  private static final int ROWS = 8;
  private static final int AMOUNT = 3;
  private static final int SCARCE = 100;

  private final AtomicLongArray taken = new AtomicLongArray(ROWS);

  @BeforeAll
  static void createTable() throws SQLException {
    try (Connection connection = db.connect()) {
      execute(connection, "CREATE TABLE stock (id INT PRIMARY KEY, n BIGINT)");
    }
  }

  @Test
  void transactionsNeverConflictWhileStockLasts() throws Exception {
    assertThat(decrement(1_000_000, false)).containsOnlyKeys("committed");
  }

  @Test
  void autoCommitRunsStockDownToTheGuardWithoutConflicts() throws Exception {
    assertThat(decrement(SCARCE, true)).containsOnlyKeys("committed", "rolled back");
    assertSoldOut();
  }

  /** Here a count of 1 is returned before the commit, so a row that runs out is a true conflict. */
  @Test
  void transactionsRunStockDownToTheGuard() throws Exception {
    assertThat(decrement(SCARCE, false).keySet()).isSubsetOf("committed", "rolled back", "40001");
    assertSoldOut();
  }

  private Map<String, Long> decrement(long stock, boolean autoCommit) throws Exception {
    try (Connection connection = db.connect()) {
      for (int id = 0; id < ROWS; id++) {
        update(connection, "UPSERT INTO stock (id, n) VALUES (?, ?)", id, stock);
      }
      List<Attempt> attempts =
          Load.run(
              (worker, random, index) -> take(worker, autoCommit, random.nextInt(ROWS)),
              db.url(),
              new Events(),
              THREADS,
              640);
      for (int id = 0; id < ROWS; id++) {
        assertThat(value(connection, "SELECT n FROM stock WHERE id = ?", id))
            .isEqualTo(stock - taken.get(id));
      }
      assertThat(attempts).allMatch(Attempt::isOrdinary);
      return Attempt.tally(attempts);
    }
  }

  private Attempt take(Connection connection, boolean autoCommit, int id) throws SQLException {
    connection.setAutoCommit(autoCommit);
    String sql = "UPDATE stock SET n = n - ? WHERE id = ? AND n >= ?";
    Attempt attempt =
        Attempt.of(connection, () -> update(connection, sql, AMOUNT, id, AMOUNT) == 1);
    if (attempt.outcome() == Attempt.Outcome.COMMITTED) {
      taken.addAndGet(id, AMOUNT);
    }
    return attempt;
  }

  private void assertSoldOut() {
    assertThat(IntStream.range(0, ROWS).mapToLong(taken::get))
        .containsOnly((long) SCARCE - SCARCE % AMOUNT);
  }
}
