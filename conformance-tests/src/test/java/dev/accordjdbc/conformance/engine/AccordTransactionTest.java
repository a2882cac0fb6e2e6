package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccordTransactionTest extends TransactionContract {
  @RegisterExtension static final CassandraExtension DB = CassandraExtension.accord();

  @Override
  CassandraExtension db() {
    return DB;
  }

  @Test
  void twoTablesCommitInOneBlockOrNotAtAll() throws SQLException {
    set(tx, 1, 11);
    update(tx, "INSERT INTO stamped (id) VALUES (?)", p);
    update(other, "INSERT INTO stamped (id) VALUES (?)", p);
    fails("23505", tx::commit);
    assertThat(read(1)).isEqualTo(10);
  }

  @Test
  void anAutoCommitWriteByKeyIsOneRequest() throws SQLException {
    Events events = new Events();
    try (Connection connection = events.connect(DB.url())) {
      versioned(connection, 1);
      update(connection, "UPDATE item SET n = n - 5 WHERE p = ? AND id = 2 AND n >= 5", p);
      assertThat(events.last().cql()).contains("+=?", ">=?");
      insert(connection, 3, 30);
    }
    assertThat(events.commits).hasSize(3);
    assertThat(events.replays).hasValue(0);
    assertThat(items(other)).containsExactly(row(1, 0), row(2, 15), row(3, 30));
  }

  @Test
  void anAdditionThatWasReadIsGuardedByItsValue() throws SQLException {
    update(tx, "UPDATE item SET n = n + 1 WHERE p = ? AND id = 1", p);
    assertThat(read(1)).isEqualTo(11);
    set(other, 1, 50);
    fails("40001", tx::commit);
  }

  @Test
  void noReplayWhenAQueryShowedACascadeThatWouldNoLongerHappen() throws SQLException {
    execute(
        other,
        "CREATE TABLE team (id int PRIMARY KEY)",
        "CREATE TABLE player (id int PRIMARY KEY, team int REFERENCES team ON DELETE CASCADE)",
        "INSERT INTO team VALUES (1), (2)",
        "INSERT INTO player VALUES (1, 1)");
    update(tx, "DELETE FROM team WHERE id = 1");
    assertThat(rows(tx, "SELECT team FROM player WHERE id = 1")).isEmpty();
    update(other, "UPDATE player SET team = 2 WHERE id = 1");
    fails("40001", tx::commit);
  }

  @Test
  void ofTwoTransactionsThatLockARowAtMostOneCommits() throws SQLException {
    String lock = "SELECT n FROM item WHERE p = ? AND id = 1 FOR UPDATE";
    try (Connection second = begin(DB.url())) {
      rows(tx, lock, p);
      rows(second, lock, p);
      tx.commit();
      assertThat(assertThrows(TransactionConflictException.class, second::commit).getKey())
          .isEqualTo(Map.of("p", p, "id", 1));
    }
  }

  @Test
  void tooManyKeyedReadsRefuseALaterWriteButNotTheReader() throws SQLException {
    for (int id = 3; id < 9; id++) {
      insert(other, id, 0);
    }
    String limits = "maxTransactionRows=4&maxRememberedRows=6";
    try (Connection checked = begin(DB.url(limits));
        Connection unchecked = begin(DB.url(limits + "&validateReads=false"))) {
      assertThat(items(checked)).hasSize(8);
      assertThat(fails("54000", () -> set(checked, 1, 11)).getMessage()).contains("validateReads");
      checked.commit();
      checked.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      fails("54000", () -> items(checked));
      items(unchecked);
      set(unchecked, 8, 1);
      unchecked.commit();
    }
    assertThat(read(8)).isEqualTo(1);
  }

  @Test
  void scansCanBeForbiddenAndAreAtSerializable() throws SQLException {
    try (Connection strict = DriverManager.getConnection(DB.url("scans=refuse"))) {
      assertThat(fails("42000", () -> rows(strict, "SELECT id FROM item")).getMessage())
          .contains("scans=refuse");
      assertThat(items(strict)).hasSize(2);
    }
    tx.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    fails("42000", () -> rows(tx, "SELECT id FROM item"));
  }

  @Test
  void aScanInSeveralRangesReturnsEachRowOnce() throws SQLException {
    for (int id = 3; id < 12; id++) {
      insert(other, id, 0);
    }
    String all = "SELECT p, id FROM item";
    List<List<Object>> inOnePage = rows(other, all);
    for (int pageSize : new int[] {1, 3, 7}) {
      try (Statement statement = other.createStatement()) {
        statement.setFetchSize(pageSize);
        assertThat(rows(statement.executeQuery(all)))
            .containsExactlyInAnyOrderElementsOf(inOnePage);
      }
    }
  }

  @Test
  void lanesOfCrashedClientsAreSweptAndASweptLaneIsReplaced() throws Exception {
    UUID old = new UUID(System.currentTimeMillis() - Duration.ofHours(2).toMillis(), 1);
    Raw.execute(
        DB, "INSERT INTO %s.accord_jdbc_lanes_v1 (aj_lane, aj_attempt) VALUES (?, ?)", old, old);
    try (Connection fresh = DriverManager.getConnection(DB.url("commitLanes=1"))) {
      set(fresh, 1, 11);
    }
    List<UUID> lanes =
        Raw.execute(DB, "SELECT aj_lane FROM %s.accord_jdbc_lanes_v1")
            .map(lane -> lane.getUuid(0))
            .all();
    assertThat(lanes).isNotEmpty().doesNotContain(old);
    lanes.forEach(
        lane -> Raw.execute(DB, "DELETE FROM %s.accord_jdbc_lanes_v1 WHERE aj_lane = ?", lane));
    update(other, "UPDATE item SET n = n + 1 WHERE p = ? AND id = 1", p);
    assertThat(read(1)).isEqualTo(12);
  }

  @ParameterizedTest
  @ValueSource(strings = {"commitReceipts=false", "prepareBlocks=true", "consistency=LOCAL_ONE"})
  void commitsWorkUnderEachOption(String option) throws SQLException {
    try (Connection connection = begin(DB.url(option))) {
      for (int version = 1; version < 6; version++) {
        versioned(connection, version);
        connection.commit();
      }
      versioned(connection, 6);
      versioned(other, 6);
      assertThrows(OptimisticLockException.class, connection::commit);
    }
  }
}
