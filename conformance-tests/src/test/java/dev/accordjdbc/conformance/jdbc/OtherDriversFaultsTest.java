package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.time.LocalTime;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Faults that users met with other Cassandra drivers, each with its right result. */
class OtherDriversFaultsTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  private static final String[] TABLES = {
    "CREATE TABLE account (id int PRIMARY KEY, n int, version int)",
    "CREATE TABLE entry (id int PRIMARY KEY, day date, at time)"
  };

  private static Connection onAccord;
  private static Connection onLwt;

  @BeforeAll
  static void createTables() throws SQLException {
    onAccord = accord.connect();
    onLwt = lwt.connect();
    execute(onAccord, TABLES);
    execute(onLwt, TABLES);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    onAccord.close();
    onLwt.close();
  }

  private static ResultSet firstRow(String query) throws SQLException {
    ResultSet result = onAccord.createStatement().executeQuery(query);
    assertThat(result.next()).isTrue();
    return result;
  }

  @Test
  void aTimeKeepsItsFraction() throws SQLException {
    update(onAccord, "INSERT INTO entry (id, at) VALUES (1, '23:59:59.999000001')");
    ResultSet result = firstRow("SELECT at FROM entry WHERE id = 1");
    assertThat(result.getTime(1).getTime() - Time.valueOf("23:59:59").getTime()).isEqualTo(999);
    assertThat(result.getObject(1, LocalTime.class))
        .isEqualTo(LocalTime.of(23, 59, 59, 999_000_001));
  }

  @Test
  void aDateIsTheSameDayWestOfGreenwich() throws SQLException {
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      update(
          onAccord,
          "INSERT INTO entry (id, day) VALUES (2, '2017-07-03'), (3, ?)",
          Date.valueOf("2017-07-03"));
      for (int id = 2; id <= 3; id++) {
        ResultSet result = firstRow("SELECT day FROM entry WHERE id = " + id);
        assertThat(List.of(result.getDate(1).toString(), result.getString(1)))
            .containsOnly("2017-07-03");
      }
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void nestedValuesAreReadableAndLegible() throws Exception {
    execute(
        onAccord,
        "CREATE TYPE file (\"FileId\" int)",
        "CREATE TABLE nested (id int PRIMARY KEY, times list<timestamp>, files list<frozen<file>>, point vector<float, 2>, one file)",
        "INSERT INTO nested (id, times, files, point, one) VALUES (1, ['2017-07-03T10:00:00Z'], [{\"FileId\": 7}], [1.5, 2.5], {\"FileId\": 8})");
    ResultSet result = firstRow("SELECT times, files, point, one FROM nested WHERE id = 1");
    for (int column = 1; column <= 4; column++) {
      assertThat(result.getObject(column))
          .isInstanceOf(Class.forName(result.getMetaData().getColumnClassName(column)));
    }
    assertThat(result.getString("times")).contains("2017-07-03");
    assertThat(result.getString("files")).isEqualTo("[{\"FileId\": 7}]");
    assertThat(result.getString("point")).isEqualTo("[1.5, 2.5]");
    assertThat(result.getObject("one", Struct.class).getAttributes()).containsExactly(8);
  }

  @Test
  void aVersionedUpdateRightAfterAnInsertIsNeverLostOnLwt() throws SQLException {
    for (int id = 1000; id < 2000; id++) {
      update(onLwt, "INSERT INTO account VALUES (?, 0, 1)", id);
      update(onLwt, "UPDATE account SET n = 7, version = 2 WHERE id = ? AND version = 1", id);
      assertThat(value(onLwt, "SELECT n FROM account WHERE id = ?", id)).isEqualTo(7);
    }
  }

  @Test
  void twoTablesCommitTogetherOnAccordAndAreRefusedOnLwt() throws SQLException {
    String both =
        "BEGIN; INSERT INTO account (id) VALUES (9); INSERT INTO entry (id) VALUES (9); COMMIT";
    String stored =
        "SELECT id FROM account WHERE id = 9 UNION ALL SELECT id FROM entry WHERE id = 9";
    execute(onAccord, both);
    assertThat(rows(onAccord, stored)).hasSize(2);

    assertThat((Throwable) fails("42000", () -> execute(onLwt, both)))
        .hasMessageContainingAll("account", "entry");
    onLwt.rollback();
    assertThat(rows(onLwt, stored)).isEmpty();
  }
}
