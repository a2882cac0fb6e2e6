package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.lang.ref.WeakReference;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moving through results, their limits, and how long they live. */
class ResultSetTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final String FIVE = "SELECT n FROM t WHERE p = 1 ORDER BY n";

  private Connection connection;

  @BeforeAll
  static void createRows() throws SQLException {
    try (Connection setup = db.connect()) {
      execute(
          setup,
          "CREATE TABLE t (p int, n int, name varchar(20), amount decimal(10, 2) NOT NULL DEFAULT 0, size int, note text, PRIMARY KEY (p, n))",
          "INSERT INTO t (p, n, name) VALUES (1, 1, 'abcdef'), (1, 2, 'b'), (1, 3, 'c'), (1, 4, 'd'), (1, 5, 'e')");
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = db.connect();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private static Statement scrolling(Connection connection) throws SQLException {
    return connection.createStatement(
        ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
  }

  private interface Move {
    Object apply(ResultSet result) throws SQLException;
  }

  private static List<Object> position(ResultSet result) throws SQLException {
    return row(
        result.getRow(),
        result.isBeforeFirst(),
        result.isFirst(),
        result.isLast(),
        result.isAfterLast(),
        result.getRow() == 0 ? null : result.getInt(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5})
  void scrollsAsH2Does(int count) throws SQLException {
    Random random = new Random(count);
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
      ResultSet expected =
          scrolling(h2).executeQuery("SELECT * FROM system_range(1, " + count + ")");
      ResultSet actual =
          scrolling(connection)
              .executeQuery("SELECT n FROM t WHERE p = 1 AND n <= " + count + " ORDER BY n");
      for (int step = 0; step < 2000; step++) {
        int by = random.nextInt(15) - 7;
        Move move =
            List.<Move>of(
                    ResultSet::next,
                    ResultSet::previous,
                    ResultSet::first,
                    ResultSet::last,
                    r -> r.absolute(by),
                    r -> r.relative(by))
                .get(random.nextInt(6));
        assertThat(move.apply(actual)).as("step %d", step).isEqualTo(move.apply(expected));
        assertThat(position(actual)).as("step %d", step).isEqualTo(position(expected));
      }
      actual.afterLast();
      assertThat(actual.previous()).isEqualTo(count > 0);
      assertThat(actual.getRow()).isEqualTo(count);
      actual.beforeFirst();
      assertThat(rows(actual)).hasSize(count);
    }
  }

  @Test
  void aStreamKnowsItsPositionAcrossPages() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setFetchSize(2);
    ResultSet result = statement.executeQuery(FIVE);
    assertThat(position(result)).isEqualTo(row(0, true, false, false, false, null));
    fails("24000", () -> result.getInt(1));
    for (int n = 1; n <= 5; n++) {
      assertThat(result.next()).isTrue();
      assertThat(position(result))
          .isEqualTo(position(result))
          .isEqualTo(row(n, false, n == 1, n == 5, false, n));
    }
    fails("24000", result::previous);
    assertThat(result.next()).isFalse();
    assertThat(result.next()).isFalse();
    assertThat(position(result)).isEqualTo(row(0, false, false, false, true, null));
    fails("24000", () -> result.getInt(1));
  }

  @Test
  void aStreamThatBrokeNeverLooksFinished() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setFetchSize(1);
    ResultSet result = statement.executeQuery("SELECT 6 / (3 - n) FROM t WHERE p = 1");
    assertThat(result.next()).isTrue();
    assertThat(result.next()).isTrue();
    fails("22012", result::next);
    fails("22012", result::next);
  }

  @Test
  void aQueryFailsWhenItIsExecutedNotWhenItIsRead() throws SQLException {
    Statement statement = connection.createStatement();
    fails("22012", () -> statement.executeQuery("SELECT 1 / (n - 1) FROM t WHERE p = 1"));
  }

  @Test
  void maxRowsAndMaxFieldSizeDropTheExcess() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setMaxRows(2);
    statement.setMaxFieldSize(3);
    assertThat(rows(statement.executeQuery("SELECT name FROM t WHERE p = 1")))
        .containsExactly(row("abc"), row("b"));
    assertThat(rows(statement.executeQuery("SELECT name FROM t WHERE p = 1 ALLOW FILTERING")))
        .hasSize(2);
    assertThat(rows(statement.executeQuery("SELECT count(*) FROM t WHERE p = 1")))
        .containsExactly(row(5L));
    assertThat(statement.executeUpdate("UPDATE t SET size = NULL WHERE p = 1")).isEqualTo(5);
  }

  @Test
  void anArrayCanBeReadAsAResultSet() throws SQLException {
    Array array = connection.createArrayOf("varchar", new String[] {"a", "b", "c"});
    assertThat(rows(array.getResultSet(2, 2))).containsExactly(row(2, "b"), row(3, "c"));
  }

  @Test
  void anAsciiStreamNeverReplacesACharacter() throws SQLException {
    ResultSet result = connection.createStatement().executeQuery("SELECT 'Zoe', 'Zoë'");
    result.next();
    assertThat(result.getAsciiStream(1)).hasContent("Zoe");
    fails("22021", () -> result.getAsciiStream(2));
  }

  @Test
  @SuppressWarnings("deprecation")
  void anyScaleGivesTheNumberRounded() throws SQLException {
    ResultSet result = connection.createStatement().executeQuery("SELECT 1.25");
    result.next();
    assertThat(result.getBigDecimal(1, 1)).isEqualTo("1.3");
    assertThat(result.getBigDecimal(1, Integer.MAX_VALUE)).isEqualByComparingTo("1.25");
    assertThat(result.getBigDecimal(1, Integer.MIN_VALUE)).isZero();
  }

  @Test
  void aConnectionDoesNotKeepAResultThatWasNeverClosed() throws SQLException {
    WeakReference<String> value = firstValueOfAnUnclosedResult();
    for (int i = 0; i < 10 && value.get() != null; i++) {
      System.gc();
    }
    assertThat(value.get()).isNull();
  }

  private WeakReference<String> firstValueOfAnUnclosedResult() throws SQLException {
    ResultSet result = connection.createStatement().executeQuery("SELECT name FROM t WHERE p = 1");
    result.next();
    return new WeakReference<>(result.getString(1));
  }

  @Test
  void nullIsZeroWithWasNull() throws SQLException {
    ResultSet result =
        connection.createStatement().executeQuery("SELECT size, n FROM t WHERE p = 1");
    result.next();
    assertThat(result.getObject(1)).isNull();
    assertThat(result.getInt(1)).isZero();
    assertThat(result.wasNull()).isTrue();
    assertThat(result.getObject(1, Integer.class)).isNull();
    assertThat(result.getLong(2)).isEqualTo(1);
    assertThat(result.wasNull()).isFalse();
  }

  @Test
  void labelsMatchExactlyFirstAndThenInAnyCase() throws SQLException {
    ResultSet result =
        connection
            .createStatement()
            .executeQuery("SELECT 1 AS \"Id\", 2 AS id, 3 AS id, 'x' AS title");
    result.next();
    assertThat(row(result.getInt("Id"), result.getInt("id"), result.getInt("ID")))
        .isEqualTo(row(1, 2, 1));
    assertThat(result.getString("TITLE")).isEqualTo("x");
    assertThat((Throwable) fails("42S22", () -> result.getInt("nope")))
        .hasMessageContaining("title");
    assertThat((Throwable) fails("22018", () -> result.getInt("title")))
        .hasMessageStartingWith("Column title");
    fails("07009", () -> result.getInt(5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"commit()", "rollback()", "setAutoCommit(true)", "COMMIT", "ROLLBACK"})
  void theEndOfATransactionClosesItsStreamsButNotHeldResults(String end) throws SQLException {
    ResultSet earlier = connection.createStatement().executeQuery(FIVE);
    connection.setAutoCommit(false);
    ResultSet stream = connection.createStatement().executeQuery(FIVE);
    ResultSet held =
        connection
            .createStatement(
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                ResultSet.HOLD_CURSORS_OVER_COMMIT)
            .executeQuery(FIVE);
    switch (end) {
      case "commit()" -> connection.commit();
      case "rollback()" -> connection.rollback();
      case "setAutoCommit(true)" -> connection.setAutoCommit(true);
      default -> execute(connection, end);
    }
    assertThat((Throwable) fails("HY010", stream::next))
        .hasMessageContaining("HOLD_CURSORS_OVER_COMMIT");
    assertThat(rows(held)).hasSize(5);
    assertThat(rows(earlier)).hasSize(5);
  }

  @Test
  void aHeldResultIsBoundedByQueryMemoryUnlessAnAppliedWriteGaveIt() throws SQLException {
    try (Connection small = DriverManager.getConnection(db.url("queryMemory=1KiB"))) {
      String query = "SELECT repeat('x', 1000) FROM t WHERE p = 1";
      assertThat((Throwable) fails("54000", () -> scrolling(small).executeQuery(query)))
          .hasMessageContaining("queryMemory");
      assertThat(rows(small, query)).hasSize(5);
      update(connection, "INSERT INTO t (p, n, note) VALUES (2, 1, repeat('x', 200))");
      assertThat(
              rows(
                  scrolling(small)
                      .executeQuery(
                          "DELETE FROM t WHERE p = 2 AND n = 1 RETURNING note"
                              + ", note".repeat(9))))
          .hasSize(1);
    }
  }

  @Test
  void anUpdatableOrSensitiveResultIsDowngradedWithAWarning() throws SQLException {
    ResultSet result =
        connection
            .createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE)
            .executeQuery(FIVE);
    assertThat(result.getType()).isEqualTo(ResultSet.TYPE_SCROLL_INSENSITIVE);
    assertThat(result.getConcurrency()).isEqualTo(ResultSet.CONCUR_READ_ONLY);
    assertThat((Throwable) connection.getWarnings()).hasMessageContaining("TYPE_SCROLL_SENSITIVE");
    assertThat((Throwable) connection.getWarnings().getNextWarning())
        .hasMessageContaining("CONCUR_UPDATABLE");
  }

  @Test
  void columnsAreDescribedBeforeAndAfterExecution() throws SQLException {
    PreparedStatement query =
        connection.prepareStatement(
            "SELECT name AS title, amount, n + 1 AS later FROM t WHERE p = ? AND name <> ?");
    ResultSetMetaData before = query.getMetaData();
    query.setInt(1, 1);
    query.setString(2, "");
    for (ResultSetMetaData columns : List.of(before, query.executeQuery().getMetaData())) {
      assertThat(describe(columns, 1))
          .isEqualTo(
              row(
                  "title",
                  "name",
                  db.keyspace(),
                  "t",
                  Types.VARCHAR,
                  20,
                  0,
                  ResultSetMetaData.columnNullable,
                  "java.lang.String",
                  false));
      assertThat(describe(columns, 2))
          .isEqualTo(
              row(
                  "amount",
                  "amount",
                  db.keyspace(),
                  "t",
                  Types.DECIMAL,
                  10,
                  2,
                  ResultSetMetaData.columnNoNulls,
                  "java.math.BigDecimal",
                  false));
      assertThat(describe(columns, 3)).startsWith("later", "later", "", "").endsWith(true);
    }
    ParameterMetaData parameters = query.getParameterMetaData();
    assertThat(
            row(
                parameters.getParameterCount(),
                parameters.getParameterType(1),
                parameters.getParameterClassName(2)))
        .isEqualTo(row(2, Types.INTEGER, "java.lang.String"));
    assertThat(connection.prepareStatement("DELETE FROM t WHERE p = 9").getMetaData()).isNull();
  }

  private static List<Object> describe(ResultSetMetaData columns, int i) throws SQLException {
    return row(
        columns.getColumnLabel(i),
        columns.getColumnName(i),
        columns.getSchemaName(i),
        columns.getTableName(i),
        columns.getColumnType(i),
        columns.getPrecision(i),
        columns.getScale(i),
        columns.isNullable(i),
        columns.getColumnClassName(i),
        columns.isReadOnly(i));
  }
}
