package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What a transaction within one partition does, on either back end. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TransactionContract {
  private final AtomicInteger partitions = new AtomicInteger();
  Connection tx;
  Connection other;
  int p;

  abstract CassandraExtension db();

  @BeforeAll
  void createTables() throws SQLException {
    other = db().connect();
    execute(
        other,
        "CREATE TABLE item (p int, id int, n int, note text, version int, at timestamp, PRIMARY KEY (p, id))",
        "CREATE TABLE stamped (id int PRIMARY KEY, note text, row_version timestamp)",
        "CREATE TABLE shelf (p int, id int, owner text STATIC, n int, PRIMARY KEY (p, id))");
  }

  @BeforeEach
  void open() throws SQLException {
    p = partitions.incrementAndGet();
    tx = begin(db().url());
    update(other, "INSERT INTO item (p, id, n, version) VALUES (?, 1, 10, 1), (?, 2, 20, 1)", p, p);
  }

  @AfterEach
  void close() throws SQLException {
    tx.close();
  }

  @AfterAll
  void disconnect() throws SQLException {
    other.close();
  }

  List<List<Object>> items(Connection connection) throws SQLException {
    return rows(connection, "SELECT id, n FROM item WHERE p = ?", p);
  }

  Object read(int id) throws SQLException {
    return value(tx, "SELECT n FROM item WHERE p = ? AND id = ?", p, id);
  }

  int set(Connection connection, int id, Integer n) throws SQLException {
    return update(connection, "UPDATE item SET n = ? WHERE p = ? AND id = ?", n, p, id);
  }

  int delete(Connection connection, int id) throws SQLException {
    return update(connection, "DELETE FROM item WHERE p = ? AND id = ?", p, id);
  }

  int insert(Connection connection, int id, int n) throws SQLException {
    return update(connection, "INSERT INTO item (p, id, n) VALUES (?, ?, ?)", p, id, n);
  }

  int versioned(Connection connection, int expected) throws SQLException {
    return update(
        connection,
        "UPDATE item SET n = 0, version = ? WHERE p = ? AND id = 1 AND version = ?",
        expected + 1,
        p,
        expected);
  }

  @Test
  void writesAreSeenByLaterStatementsAndByOthersOnlyAfterCommit() throws SQLException {
    assertThat(
            List.of(set(tx, 1, 11), delete(tx, 2), insert(tx, 0, 5), set(tx, 9, 1), delete(tx, 2)))
        .containsExactly(1, 1, 1, 0, 0);
    assertThat(items(tx)).containsExactly(row(0, 5), row(1, 11));
    assertThat(rows(tx, "SELECT id FROM item WHERE n = 11 AND p + 0 = ?", p))
        .containsExactly(row(1));
    assertThat(items(other)).containsExactly(row(1, 10), row(2, 20));
    tx.commit();
    assertThat(items(other)).containsExactly(row(0, 5), row(1, 11));
  }

  @Test
  void rollbackAndSavepointsDropWrites() throws SQLException {
    set(tx, 1, 11);
    Savepoint savepoint = tx.setSavepoint();
    delete(tx, 1);
    insert(tx, 3, 30);
    tx.rollback(savepoint);
    assertThat(items(tx)).containsExactly(row(1, 11), row(2, 20));
    tx.rollback();
    tx.commit();
    assertThat(items(other)).containsExactly(row(1, 10), row(2, 20));
    fails("3B001", () -> tx.rollback(savepoint));
  }

  @Test
  void aFailedStatementLeavesTheBufferAsItWas() throws SQLException {
    set(tx, 1, 11);
    fails(
        "23505",
        () -> update(tx, "INSERT INTO item (p, id, n) VALUES (?, 3, 30), (?, 2, 0)", p, p));
    tx.commit();
    assertThat(items(other)).containsExactly(row(1, 11), row(2, 20));
  }

  @Test
  void eachRowGetsOneNetWriteWhateverTheOrder() throws SQLException {
    delete(tx, 1);
    insert(tx, 1, 7);
    insert(tx, 3, 30);
    delete(tx, 3);
    set(tx, 2, 21);
    delete(tx, 2);
    tx.commit();
    assertThat(rows(other, "SELECT id, n, version FROM item WHERE p = ?", p))
        .containsExactly(row(1, 7, null));
  }

  @Test
  void aRowThatAnUpdateMadeSurvivesLosingItsLastValue() throws SQLException {
    Raw.execute(db(), "UPDATE %s.item SET n = 1 WHERE p = " + p + " AND id = 5");
    assertThat(set(other, 5, null)).isOne();
    assertThat(items(other)).contains(row(5, null));
  }

  @Test
  void anUpdateIsNeverLost() throws SQLException {
    read(1);
    set(other, 1, 99);
    set(tx, 1, 11);
    TransactionConflictException conflict =
        assertThrows(TransactionConflictException.class, tx::commit);
    assertThat(conflict.getTable()).endsWith("item");
    assertThat(conflict.getKey()).isEqualTo(Map.of("p", p, "id", 1));
    tx.rollback();
    assertThat(read(1)).isEqualTo(99);
  }

  @Test
  void whatAScanReturnedIsGuardedWhenTheRowIsWritten() throws SQLException {
    rows(tx, "SELECT n FROM item WHERE p + 0 = ?", p);
    set(other, 1, 99);
    set(tx, 1, 11);
    fails("40001", tx::commit);
  }

  @Test
  void aValueThatChangedAndChangedBackBetweenReadsFailsTheCommit() throws SQLException {
    read(1);
    set(other, 1, 99);
    assertThat(read(1)).isEqualTo(99);
    set(other, 1, 10);
    set(tx, 2, 99);
    fails("40001", tx::commit);
  }

  @Test
  void keyedReadsAndAbsentRowsAreChecked() throws SQLException {
    read(1);
    set(tx, 2, 21);
    set(other, 1, 99);
    fails("40001", tx::commit);

    assertThat(rows(tx, "SELECT n FROM item WHERE p = ? AND id = 7", p)).isEmpty();
    set(tx, 2, 21);
    insert(other, 7, 70);
    fails("40001", tx::commit);

    rows(tx, "SELECT n FROM item WHERE p = ? AND id IN (1, 8)", p);
    set(tx, 2, 21);
    tx.commit();
    assertThat(items(other)).containsExactly(row(1, 99), row(2, 21), row(7, 70));
  }

  @Test
  void anUpdateDoesNotBringBackADeletedRow() throws SQLException {
    assertThat(
            update(tx, "UPDATE item SET note = 'mine' WHERE p = ? AND id = 1 AND note IS NULL", p))
        .isOne();
    delete(other, 1);
    fails("40001", tx::commit);
    assertThat(items(other)).containsExactly(row(2, 20));

    assertThat(
            update(tx, "UPDATE item SET note = 'mine' WHERE p = ? AND id = 2 AND note IS NULL", p))
        .isOne();
    tx.commit();
    assertThat(column(other, "SELECT note FROM item WHERE p = ?", p)).containsExactly("mine");
  }

  @Test
  void aKeyTakenMeanwhileIsADuplicateAtCommit() throws SQLException {
    insert(tx, 3, 30);
    insert(other, 3, 31);
    assertThat((Throwable) fails("23505", tx::commit))
        .isInstanceOf(SQLIntegrityConstraintViolationException.class);
    assertThat(read(3)).isEqualTo(31);
  }

  @Test
  void statementsThatShowedOnlyCountsRunAgainOnFreshValues() throws SQLException {
    update(tx, "UPDATE item SET n = n * 2 WHERE p = ? AND id = 1", p);
    Savepoint savepoint = tx.setSavepoint();
    delete(tx, 2);
    tx.rollback(savepoint);
    set(other, 1, 50);
    tx.commit();
    assertThat(items(other)).containsExactly(row(1, 100), row(2, 20));
  }

  @Test
  void noReplayWhenACountOrAShownValueWouldDiffer() throws SQLException {
    assertThat(update(tx, "UPDATE item SET n = n * 2 WHERE p = ? AND id = 1 AND n < 20", p))
        .isOne();
    set(other, 1, 50);
    fails("40001", tx::commit);

    update(
        tx,
        "UPDATE item SET n = (SELECT n FROM item WHERE p = ? AND id = 1) WHERE p = ? AND id = 2",
        p,
        p);
    assertThat(read(2)).isEqualTo(50);
    set(other, 1, 60);
    fails("40001", tx::commit);
  }

  @Test
  void aStaleVersionThrowsAtTheStatementAndDoomsTheTransaction() throws SQLException {
    set(tx, 2, 21);
    Savepoint savepoint = tx.setSavepoint();
    OptimisticLockException stale =
        assertThrows(OptimisticLockException.class, () -> versioned(tx, 7));
    assertThat(List.of(stale.getExpectedVersion(), stale.getActualVersion())).containsExactly(7, 1);
    fails("25000", () -> read(1));
    tx.rollback(savepoint);
    assertThat(versioned(tx, 1)).isOne();
    assertThrows(OptimisticLockException.class, () -> versioned(tx, 1));
    assertThrows(OptimisticLockException.class, tx::commit);
    assertThat(items(tx)).containsExactly(row(1, 10), row(2, 20));
  }

  @Test
  void aStaleVersionThrowsAtCommit() throws SQLException {
    versioned(tx, 1);
    versioned(other, 1);
    OptimisticLockException stale = assertThrows(OptimisticLockException.class, tx::commit);
    assertThat(stale.getKey()).isEqualTo(Map.of("p", p, "id", 1));
    assertThat(List.of(stale.getExpectedVersion(), stale.getActualVersion())).containsExactly(1, 2);
  }

  @Test
  void aStaleVersionCanBeACount() throws SQLException {
    try (Connection counting = DriverManager.getConnection(db().url("onStaleVersion=count"))) {
      assertThat(List.of(versioned(counting, 7), versioned(counting, 1))).containsExactly(0, 1);
    }
  }

  @Test
  void timestampsServeAsVersions() throws SQLException {
    Instant first = Instant.parse("2027-01-01T00:00:00Z");
    String change = "UPDATE stamped SET row_version = ? WHERE id = ? AND row_version = ?";
    update(other, "INSERT INTO stamped (id, row_version) VALUES (?, ?)", p, first);
    assertThat(update(other, change, first.plusMillis(1), p, first)).isOne();
    assertThrows(
        OptimisticLockException.class, () -> update(other, change, first.plusMillis(2), p, first));
  }

  @Test
  void ofSixteenThreadsRacingOneVersionExactlyOneWins() throws Exception {
    List<String> outcomes =
        Threads.race(
            16,
            thread -> {
              try (Connection connection = db().connect()) {
                connection.setAutoCommit(thread % 2 == 0);
                versioned(connection, 1);
                connection.setAutoCommit(true);
                return "won";
              } catch (OptimisticLockException e) {
                return "stale";
              }
            });
    assertThat(outcomes).containsOnlyOnce("won").hasSize(16);
  }

  @Test
  void additionsNeitherWrapNorSkipNulls() throws SQLException {
    String add = "UPDATE item SET n = n + ? WHERE p = ? AND id = 1";
    update(tx, add, 5, p);
    set(other, 1, Integer.MAX_VALUE - 4);
    fails("40001", tx::commit);
    fails("22003", () -> update(other, add, 5, p));
    assertThat(update(other, add, 4, p)).isOne();
    assertThat(read(1)).isEqualTo(Integer.MAX_VALUE);
    set(other, 1, null);
    assertThat(update(other, add, 5, p)).isOne();
    assertThat(items(other)).contains(row(1, null));
    delete(other, 1);
    assertThat(update(other, add, 5, p)).isZero();
  }

  @Test
  void aCursorKeepsSeeingTheRowsAsTheyWereWhenItWasOpened() throws SQLException {
    List<Integer> seen = new ArrayList<>();
    try (Statement statement = tx.createStatement();
        ResultSet result = statement.executeQuery("SELECT id FROM item WHERE p = " + p)) {
      while (result.next()) {
        seen.add(result.getInt(1));
        insert(tx, result.getInt(1) + 10, 0);
      }
    }
    tx.commit();
    assertThat(seen).containsExactly(1, 2);
    assertThat(items(other)).hasSize(4);
  }

  @Test
  void staticValuesAreSharedGuardedAndDeletedWithTheirPartition() throws SQLException {
    String all = "SELECT id, owner FROM shelf WHERE p = ?";
    update(tx, "INSERT INTO shelf (p, id, owner) VALUES (?, 1, 'ann')", p);
    update(tx, "INSERT INTO shelf (p, id) VALUES (?, 2)", p);
    assertThat(rows(tx, all, p)).containsExactly(row(1, "ann"), row(2, "ann"));
    tx.commit();

    value(tx, "SELECT owner FROM shelf WHERE p = ? AND id = 1", p);
    update(tx, "UPDATE shelf SET owner = 'bob' WHERE p = ? AND id = 1", p);
    assertThat(rows(tx, "SELECT id, owner FROM shelf WHERE p + 0 = ?", p))
        .containsExactly(row(1, "bob"), row(2, "bob"));
    update(other, "UPDATE shelf SET owner = 'cy' WHERE p = ? AND id = 2", p);
    fails("40001", tx::commit);

    update(tx, "DELETE FROM shelf WHERE p = ? AND id IN (1, 2)", p);
    assertThat(rows(tx, all, p)).containsExactly(row(null, "cy"));
    tx.rollback();
    assertThat(update(other, "DELETE FROM shelf WHERE p = ?", p)).isEqualTo(2);
    assertThat(rows(other, all, p)).isEmpty();
  }

  @Test
  void theStaticValuesOfAWrittenRowAreCheckedAtEveryLevel() throws SQLException {
    update(other, "INSERT INTO shelf (p, id, owner, n) VALUES (?, 1, 'ann', 0)", p);
    try (Connection lax = begin(db().url("validateReads=false"))) {
      assertThat(update(lax, "UPDATE shelf SET n = 1 WHERE p = ? AND owner = 'ann'", p)).isOne();
      update(other, "UPDATE shelf SET owner = 'bob' WHERE p = ?", p);
      fails("40001", lax::commit);
    }
    rows(tx, "SELECT owner FROM shelf WHERE p + 0 = ?", p);
    update(tx, "UPDATE shelf SET n = 2 WHERE p = ? AND id = 1", p);
    update(other, "UPDATE shelf SET owner = 'cy' WHERE p = ?", p);
    fails("40001", tx::commit);
    assertThat(value(other, "SELECT n FROM shelf WHERE p = ?", p)).isEqualTo(0);
  }

  @Test
  void aCursorEndsWithTheWritesThatItWasOpenedOn() throws SQLException {
    String both = "SELECT n FROM item WHERE p = " + p + " AND id IN (1, 2)";
    set(tx, 1, 11);
    try (Statement first = tx.createStatement();
        Statement second = tx.createStatement()) {
      ResultSet earlier = first.executeQuery(both);
      Savepoint savepoint = tx.setSavepoint();
      delete(tx, 2);
      ResultSet later = second.executeQuery(both);
      assertThat(later.next()).isTrue();
      tx.rollback(savepoint);
      set(tx, 2, 21);
      fails("24000", later::next);
      assertThat(rows(earlier)).containsExactly(row(11), row(20));
    }
    tx.commit();
    assertThat(items(other)).containsExactly(row(1, 11), row(2, 21));
  }

  @Test
  void anInsertThatResolvesConflictsNeverEndsAsADuplicateKey() throws SQLException {
    // The scan rules out a replay.
    rows(tx, "SELECT id FROM stamped");
    update(
        tx,
        "INSERT INTO item (p, id, n) VALUES (?, 3, 30) ON CONFLICT (p, id) DO UPDATE SET n = 30",
        p);
    insert(other, 3, 31);
    fails("40001", tx::commit);
  }

  @Test
  void aReadStaysGuardedAcrossASchemaChange() throws SQLException {
    execute(
        other,
        "CREATE TABLE growing (id int PRIMARY KEY, n int)",
        "INSERT INTO growing VALUES (1, 10)");
    rows(tx, "SELECT n FROM growing WHERE id = 1");
    execute(other, "ALTER TABLE growing ADD a int", "UPDATE growing SET n = 50 WHERE id = 1");
    update(tx, "UPDATE growing SET n = 11 WHERE id = 1");
    fails("40001", tx::commit);

    rows(tx, "SELECT * FROM growing");
    execute(tx, "ALTER TABLE growing DROP a", "UPDATE growing SET n = 51 WHERE id = 1");
    tx.commit();
    assertThat(value(other, "SELECT n FROM growing")).isEqualTo(51);
  }

  @Test
  void forUpdateLocksRowsThatTheApplicationNeverFetches() throws SQLException {
    try (Statement statement = tx.createStatement()) {
      statement.execute("SELECT n FROM item WHERE p = " + p + " FOR UPDATE");
    }
    insert(tx, 0, 0);
    set(other, 2, 21);
    fails("40001", tx::commit);
    assertThat(column(tx, "SELECT n FROM item WHERE p = ? FOR UPDATE", p)).containsExactly(10, 21);
  }

  @Test
  void aReadOnlyTransactionNeitherLocksNorTurnsIntoAWriter() throws SQLException {
    tx.setReadOnly(true);
    read(1);
    fails("25006", () -> rows(tx, "SELECT n FROM item WHERE p = ? AND id = 1 FOR UPDATE", p));
    assertThat(assertThrows(SQLException.class, () -> tx.setReadOnly(false)).getMessage())
        .contains("middle of a transaction");
    tx.commit();
    tx.setReadOnly(false);
    assertThat(set(tx, 1, 11)).isOne();
  }

  @Test
  void piecesThatCouldNotAllBeCheckedAreRefusedBeforeTheFirst() throws SQLException {
    for (int id = 3; id <= 12; id++) {
      insert(other, id, 0);
    }
    String copy = "INSERT INTO item (p, id) SELECT p, id + 100 FROM item WHERE p = ?";
    try (Connection bulk =
        DriverManager.getConnection(
            db().url("maxTransactionRows=4&maxRememberedRows=14&bulk=nonAtomic"))) {
      assertThat(fails("54000", () -> update(bulk, copy, p)).getMessage())
          .contains("maxRememberedRows");
    }
    assertThat(items(other)).hasSize(12);
  }

  @Test
  void aReadOnlyTransactionIsCheckedAtRepeatableRead() throws SQLException {
    tx.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    read(1);
    read(2);
    tx.commit();
    read(1);
    set(other, 1, 99);
    assertThat(read(1)).isEqualTo(10);
    read(2);
    fails("40001", tx::commit);
  }

  @Test
  void aBatchGivesTrueCountsAndStopsAtItsFirstFailure() throws SQLException {
    try (PreparedStatement insert =
        other.prepareStatement("INSERT INTO item (p, id, n) VALUES (" + p + ", ?, 0)")) {
      for (int id : new int[] {3, 4, 2, 5}) {
        insert.setInt(1, id);
        insert.addBatch();
      }
      assertThat(assertThrows(BatchUpdateException.class, insert::executeBatch).getUpdateCounts())
          .startsWith(1, 1);
    }
    assertThat(column(other, "SELECT id FROM item WHERE p = ?", p)).containsExactly(1, 2, 3, 4);
    for (Connection connection : List.of(other, tx)) {
      try (PreparedStatement add =
          connection.prepareStatement("UPDATE item SET n = n + 1 WHERE p = " + p + " AND id = ?")) {
        for (int id : new int[] {1, 9, 1, 2}) {
          add.setInt(1, id);
          add.addBatch();
        }
        assertThat(add.executeBatch()).containsExactly(1, 0, 1, 1);
      }
    }
    tx.commit();
    assertThat(items(other)).startsWith(row(1, 14), row(2, 22));
  }

  @Test
  void blindBatchesKeepTheirOrder() throws SQLException {
    try (PreparedStatement upsert =
        other.prepareStatement("UPSERT INTO stamped (id, note) VALUES (?, ?)")) {
      for (int i = 0; i < 120; i++) {
        upsert.setInt(1, -1 - i % 40);
        upsert.setString(2, "round " + (2 - i / 40));
        upsert.addBatch();
      }
      assertThat(upsert.executeBatch()).hasSize(120).containsOnly(1);
    }
    assertThat(column(other, "SELECT note FROM stamped WHERE id < 0"))
        .hasSize(40)
        .containsOnly("round 0");
  }

  @Test
  void anOversizeTransactionIsRefusedAndChangesNothing() throws SQLException {
    try (Connection small = begin(db().url("maxTransactionRows=3&maxTransactionBytes=1024"))) {
      insert(small, 3, 0);
      insert(small, 4, 0);
      insert(small, 5, 0);
      assertThat(fails("54000", () -> insert(small, 6, 0)).getMessage())
          .contains("maxTransactionRows");
      small.rollback();
      update(small, "UPDATE item SET note = ? WHERE p = ? AND id = 1", "x".repeat(1025), p);
      assertThat(fails("54000", small::commit).getMessage()).contains("maxTransactionBytes");
    }
    assertThat(column(other, "SELECT note FROM item WHERE p = ?", p)).containsExactly(null, null);
  }

  @Test
  void aLargeStatementRunsInPiecesOnlyWhenAsked() throws SQLException {
    String many =
        IntStream.range(0, 25)
            .mapToObj(i -> "(" + (1000 * p + i / 10) + "," + i + ", -" + p + ")")
            .collect(joining(","));
    String insert = "INSERT INTO item (p, id, n) VALUES " + many;
    try (Connection atomic = DriverManager.getConnection(db().url("maxTransactionRows=8"));
        Connection bulk =
            DriverManager.getConnection(db().url("maxTransactionRows=8&bulk=nonAtomic"))) {
      assertThat(assertThrows(SQLException.class, () -> update(atomic, insert)).getMessage())
          .contains("bulk=nonAtomic");
      assertThat(update(bulk, insert)).isEqualTo(25);
      assertThat(update(bulk, "DELETE FROM item WHERE n = ?", -p)).isEqualTo(25);
      assertThat(rows(bulk, "SELECT id FROM item WHERE n = ?", -p)).isEmpty();
    }
  }
}
