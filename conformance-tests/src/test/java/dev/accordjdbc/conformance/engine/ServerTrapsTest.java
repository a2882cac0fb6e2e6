package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Each test pins something that the server does and that the driver works around, so that a new
 * server version shows what has changed, and then shows the driver doing better.
 */
class ServerTrapsTest {
  @RegisterExtension static final CassandraExtension DB = CassandraExtension.accord();

  private static Connection connection;

  @BeforeAll
  static void createTables() throws SQLException {
    connection = DB.connect();
    execute(
        connection,
        "CREATE TABLE a (id int PRIMARY KEY, version int)",
        "CREATE TABLE b (id int PRIMARY KEY, version int)");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  private static Row block(String body) {
    return Raw.execute(DB, "BEGIN TRANSACTION " + body + " COMMIT TRANSACTION").one();
  }

  @Test
  void aBlockLosesItsWritesToATableWithADefaultTimeToLive() throws SQLException {
    execute(
        connection,
        "CREATE TABLE brief (id int PRIMARY KEY, n int) WITH transactional_mode = 'full' AND default_time_to_live = 3600");
    block("INSERT INTO %s.brief (id, n) VALUES (1, 1);");
    assertThat(rows(connection, "SELECT n FROM brief")).isEmpty();

    assertThat(
            fails("42000", () -> update(connection, "INSERT INTO brief VALUES (2, 2)"))
                .getMessage())
        .contains("default_time_to_live");
    update(connection, "UPSERT INTO brief VALUES (3, 3)");
    assertThat(column(connection, "SELECT n FROM brief")).containsExactly(3);
    try (PreparedStatement batch = connection.prepareStatement("UPSERT INTO brief VALUES (?, 0)")) {
      for (int id = 4; id <= 6; id++) {
        batch.setInt(1, id);
        batch.addBatch();
      }
      batch.executeBatch();
    }
    assertThat(column(connection, "SELECT id FROM brief")).containsExactlyInAnyOrder(3, 4, 5, 6);
  }

  @Test
  void anLwtKeepsItsWritesToSuchATableWithoutAccord() throws SQLException {
    execute(
        connection,
        "CREATE TABLE plain_brief (id int PRIMARY KEY, n int) WITH default_time_to_live = 3600");
    update(connection, "INSERT INTO plain_brief VALUES (1, 1)");
    assertThat(column(connection, "SELECT n FROM plain_brief")).containsExactly(1);
  }

  @Test
  void aTableInMigrationIsNotWrittenAndAChangeOfModeIsFollowed() throws SQLException {
    execute(
        connection,
        "CREATE TABLE moving (id int PRIMARY KEY, n int) WITH transactional_mode = 'off'");
    update(connection, "INSERT INTO moving VALUES (1, 1)");
    try (Connection tx = begin(DB.url())) {
      update(tx, "UPDATE moving SET n = 2 WHERE id = 1");
      execute(connection, "ALTER TABLE moving WITH transactional_mode = 'full'");
      fails("40001", tx::commit);
      assertThat(
              fails("42000", () -> update(tx, "UPDATE moving SET n = 3 WHERE id = 1")).getMessage())
          .contains("migration");
    }
    assertThat(value(connection, "SELECT n FROM moving WHERE id = 1")).isEqualTo(1);
    assertThatThrownBy(
            () ->
                block(
                    "LET r = (SELECT n FROM %s.moving WHERE id = 1); SELECT r.n; IF r.n = 1 THEN UPDATE %s.moving SET n = 4 WHERE id = 1; END IF"))
        .isInstanceOf(InvalidQueryException.class)
        .hasMessageContaining("before migration");
  }

  @Test
  void theCheckForDuplicateWritesIgnoresTheTable() throws SQLException {
    assertThatThrownBy(
            () ->
                block(
                    "UPDATE %s.a SET version = 1 WHERE id = 1; UPDATE %s.b SET version = 1 WHERE id = 1;"))
        .hasMessageContaining("multiple updates");
    try (Connection tx = begin(DB.url())) {
      execute(tx, "INSERT INTO a VALUES (1, 1)", "INSERT INTO b VALUES (1, 2)");
      tx.commit();
      execute(
          tx,
          "UPDATE a SET version = 5 WHERE id = 1 AND version = 1",
          "UPDATE b SET version = 7 WHERE id = 1 AND version = 2");
      tx.commit();
    }
    assertThat(
            rows(
                connection,
                "SELECT a.version, b.version FROM a JOIN b ON b.id = a.id WHERE a.id = 1"))
        .containsExactly(row(5, 7));
  }

  @Test
  void nothingEscapesThatCheckOnAStaticColumn() throws SQLException {
    for (String table : List.of("c", "d")) {
      execute(
          connection,
          "CREATE TABLE " + table + " (p int, id int, version int STATIC, PRIMARY KEY (p, id))");
    }
    String insert = " (p, id, version) VALUES (31, 1, 7)";
    try (Connection tx = begin(DB.url())) {
      execute(tx, "INSERT INTO c" + insert, "INSERT INTO d" + insert);
      assertThat(fails("42000", tx::commit).getMessage()).contains("static", "Rename");
      execute(tx, "INSERT INTO a VALUES (31, 6)", "INSERT INTO c" + insert);
      tx.commit();
      execute(
          tx,
          "UPDATE a SET version = version * 2 WHERE id = 31",
          "UPDATE c SET version = version * 2 WHERE p = 31");
      tx.commit();
    }
    assertThat(rows(connection, "SELECT a.version, c.version FROM c JOIN a ON a.id = c.p"))
        .containsExactly(row(12, 14));
  }

  @Test
  void aBlockIgnoresOrderAndSaysNothingOfItsOutcome() throws SQLException {
    block("INSERT INTO %s.a (id, version) VALUES (2, 1); DELETE FROM %s.a WHERE id = 2;");
    assertThat(column(connection, "SELECT version FROM a WHERE id = 2")).containsExactly(1);
    String failing =
        "LET r = (SELECT version FROM %s.a WHERE id = 2); IF r.version = 9 THEN DELETE FROM %s.a WHERE id = 2; END IF";
    assertThat(Raw.execute(DB, "BEGIN TRANSACTION " + failing + " COMMIT TRANSACTION").wasApplied())
        .isTrue();
  }

  @Test
  void anAdditionWrapsAndSkipsAMissingRow() throws SQLException {
    update(connection, "INSERT INTO a VALUES (3, 2147483647)");
    block("UPDATE %s.a SET version += 1 WHERE id = 3; UPDATE %s.a SET version += 1 WHERE id = 4;");
    assertThat(column(connection, "SELECT version FROM a WHERE id IN (3, 4)"))
        .containsExactly(Integer.MIN_VALUE);
  }

  @Test
  void anAdditionOrACopyEscapesTheServersOwnCheck() throws SQLException {
    Raw.execute(
        DB,
        "CREATE TABLE %s.floored (id int PRIMARY KEY, version int CHECK version >= 0, stock int CHECK stock > 5)"
            + " WITH transactional_mode = 'full'");
    execute(connection, "INSERT INTO floored (id, version, stock) VALUES (21, 1, 10), (22, 1, 10)");
    block("UPDATE %s.floored SET version += -5 WHERE id = 21;");
    assertThat(value(connection, "SELECT version FROM floored WHERE id = 21")).isEqualTo(-4);

    fails(
        "23514",
        () -> update(connection, "UPDATE floored SET version = version - 5 WHERE id = 22"));
    String take = "UPDATE floored SET stock = stock - 3 WHERE id = 22";
    assertThat(update(connection, take)).isOne();
    fails("23514", () -> update(connection, take));
    try (Connection tx = begin(DB.url())) {
      execute(tx, "INSERT INTO a VALUES (22, 1)", "UPDATE floored SET version = -1 WHERE id = 22");
      fails("23514", tx::commit);
    }
    assertThat(rows(connection, "SELECT version, stock FROM floored WHERE id = 22"))
        .containsExactly(row(1, 7));
  }

  @Test
  void aKeyReferenceIsNullExactlyWhenTheRowIsAbsent() throws SQLException {
    update(connection, "INSERT INTO a (id) VALUES (5), (6)");
    update(connection, "DELETE FROM a WHERE id = 6");
    Row row =
        block(
            "LET x = (SELECT id FROM %s.a WHERE id = 5); LET y = (SELECT id FROM %s.a WHERE id = 6);"
                + " LET z = (SELECT id FROM %s.a WHERE id = 7); SELECT x.id, y.id, z.id;");
    assertThat(List.of(row.isNull(0), row.isNull(1), row.isNull(2)))
        .containsExactly(false, true, true);
  }

  @Test
  void aPlainInDropsTheRowsAfterAnAbsentKey() throws SQLException {
    update(connection, "INSERT INTO a (id) VALUES (11), (13), (14)");
    assertThat(
            Raw.execute(DB, "SELECT id FROM %s.a WHERE id IN (10, 11, 12, 13, 14) LIMIT 9").all())
        .hasSizeLessThan(3);
    assertThat(column(connection, "SELECT id FROM a WHERE id IN (10, 11, 12, 13, 14)"))
        .containsExactly(11, 13, 14);
    fails("23505", () -> update(connection, "INSERT INTO a (id) VALUES (10), (12), (13), (14)"));
  }

  @Test
  void anEmptyPartitionKeyIsAbsentAndCannotBeWritten() throws SQLException {
    execute(connection, "CREATE TABLE named (name text PRIMARY KEY, n int)");
    assertThat(rows(connection, "SELECT n FROM named WHERE name = ''")).isEmpty();
    assertThat(
            fails("22000", () -> update(connection, "INSERT INTO named VALUES ('', 1)"))
                .getMessage())
        .contains("may not be empty");
  }
}
