package dev.accordjdbc.conformance.cql;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JDBC batches of CQL that is sent as written, whose statements travel together where they can. */
class CqlBatchesTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  @BeforeAll
  static void createTables() throws SQLException {
    for (CassandraExtension db : List.of(accord, lwt)) {
      try (Connection connection = db.connect()) {
        execute(
            connection, "create table t (p int, c int, n int, l list<int>, primary key (p, c))");
      }
    }
  }

  private static int[] batch(Connection connection, String cql, List<List<Object>> values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(cql)) {
      for (List<Object> row : values) {
        for (int i = 0; i < row.size(); i++) {
          statement.setObject(i + 1, row.get(i));
        }
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theLastWriteOfARowWinsAndKeepsItsTtl(boolean onAccord) throws SQLException {
    Random random = new Random(3);
    Map<Integer, Integer> last = new TreeMap<>();
    List<List<Object>> values = new ArrayList<>();
    // Falling values, since of two writes with one timestamp the greater wins.
    for (int n = 150; n > 0; n--) {
      int c = random.nextInt(40);
      last.put(c, n);
      values.add(row(c, n));
    }
    try (Connection connection = (onAccord ? accord : lwt).connect()) {
      assertThat(
              batch(connection, "insert into t (p, c, n) values (1, ?, ?) using ttl 1000", values))
          .hasSize(150)
          .containsOnly(1);
      assertThat(column(connection, "select n from t where p = 1"))
          .containsExactlyElementsOf(last.values());
      assertThat(column(connection, "select ttl(n) from t where p = 1")).doesNotContainNull();
    }
  }

  @Test
  void textsKeepTheEffectOfTheirOrder() throws SQLException {
    try (Connection connection = lwt.connect();
        Statement statement = connection.createStatement()) {
      for (String text :
          List.of(
              "update t set l = l + [1] where p = 2 and c = 0",
              "update t set l = l + [1] where p = 2 and c = 1",
              "update t set l = l + [2] where p = 2 and c in (0, 1)",
              "update t set l = l + [3] where p = 2 and c = 0",
              "begin batch delete from t where p = 2 and c > 0; apply batch",
              "insert into t json '{\"p\": 2, \"c\": 1, \"n\": 9}'",
              "update t using ttl 1000 set n = 5 where p = 2 and c = 1",
              "update t set n = n + 1 where p = 2 and n = 5")) {
        statement.addBatch(text);
      }
      assertThat(statement.executeBatch()).containsExactly(1, 1, 2, 1, 1, 1, 1, 1);
      assertThat(rows(connection, "select n, l from t where p = 2"))
          .containsExactly(row(null, List.of(1, 2, 3)), row(6, null));
    }
  }

  @Test
  void textsKeepTheirOrderAcrossSchemaChanges() throws SQLException {
    try (Connection connection = lwt.connect();
        Statement statement = connection.createStatement()) {
      for (String text :
          List.of(
              "create table changing (id int primary key, a int)",
              "insert into changing (id, a) values (1, 1) using ttl 1000",
              "truncate changing",
              "insert into changing (id, a) values (2, 9) using ttl 1000",
              "alter table changing add b int",
              "update changing using ttl 1000 set a = 2, b = 2 where id = 2",
              "update changing using ttl 1000 set b = 3 where id = 3",
              "alter table changing drop b")) {
        statement.addBatch(text);
      }
      assertThat(statement.executeBatch()).containsExactly(0, 1, 0, 1, 0, 1, 1, 0);
      assertThat(rows(connection, "select * from changing")).containsExactly(row(2, 2));
    }
  }

  @Test
  void aBadValueInsideALiteralFailsInItsTurn() throws SQLException {
    try (Connection connection = accord.connect()) {
      BatchUpdateException error =
          (BatchUpdateException)
              fails(
                  "22018",
                  () ->
                      batch(
                          connection,
                          "insert into t (p, c, l) values (6, ?, [?])",
                          List.of(row(0, 1), row(1, 1), row(2, "x"), row(3, 1))));
      assertThat(error.getUpdateCounts()).containsExactly(1, 1);
      assertThat(column(connection, "select c from t where p = 6")).containsExactly(0, 1);
    }
  }

  @Test
  void everyAdditionToACounterCounts() throws SQLException {
    try (Connection connection = lwt.connect()) {
      execute(connection, "create table hits (page int primary key, n counter)");
      List<List<Object>> values = IntStream.range(0, 100).mapToObj(i -> row(i, i % 2)).toList();
      assertThat(batch(connection, "update hits set n = n + ? where page = ?", values))
          .hasSize(100)
          .containsOnly(1);
      assertThat(column(connection, "select n from hits order by page"))
          .containsExactly(2450L, 2500L);
    }
  }

  @Test
  void aBadValueEndsTheBatchWithTheEarlierWritesCounted() throws SQLException {
    try (Connection connection = lwt.connect()) {
      SQLException error =
          fails(
              "22018",
              () ->
                  batch(
                      connection,
                      "insert into t (p, c, n) values (3, ?, ?) using ttl 1000",
                      List.of(row(0, 1), row(1, 1), row(2, "x"), row(3, 1))));
      assertThat(((BatchUpdateException) error).getUpdateCounts()).containsExactly(1, 1);
      assertThat(column(connection, "select c from t where p = 3")).containsExactly(0, 1);
    }
  }

  @Test
  void aRejectionIsPlacedExactlyUnlessOtherRequestsLanded() throws SQLException {
    try (Connection connection = lwt.connect();
        Statement statement = connection.createStatement()) {
      for (int c = 0; c < 3; c++) {
        statement.addBatch(
            "insert into t (p, c) values (4, " + c + ") using ttl " + (c == 1 ? -1 : 1000));
      }
      assertThat(((BatchUpdateException) fails("42000", statement::executeBatch)).getUpdateCounts())
          .containsExactly(1);
      assertThat(column(connection, "select c from t where p = 4")).containsExactly(0);
      for (int c = 0; c < 30; c++) {
        statement.addBatch(
            "insert into t (p, c) values (5, " + c + ") using ttl " + (c == 1 ? -1 : 1000));
      }
      assertThat(fails("08007", statement::executeBatch).getMessage()).contains("TTL");
    }
  }
}
