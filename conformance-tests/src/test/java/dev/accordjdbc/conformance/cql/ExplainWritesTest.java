package dev.accordjdbc.conformance.cql;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.AccordDataSource;
import dev.accordjdbc.AccordListener;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** EXPLAIN of a write shows the CQL that its commit then sends. */
class ExplainWritesTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theTextIsThatOfTheCommit(boolean onAccord) throws SQLException {
    List<String> sent = new ArrayList<>();
    AccordDataSource source =
        new AccordDataSource((onAccord ? accord : lwt).url("commitReceipts=false"));
    source.setEventListener(
        new AccordListener() {
          @Override
          public void onCommit(Commit commit) {
            sent.add(commit.cql());
          }
        });
    try (Connection connection = source.getConnection()) {
      execute(
          connection,
          "create table t (p int, c int, n bigint, note text, version int, s int static, primary key (p, c))",
          "create table moved (p int, c int, n int, primary key (p, c))",
          "insert into moved values (1, 1, 1)");
      for (String write :
          List.of(
              "insert into t values (1, 1, 10, 'a', 0, 0)",
              "update t set s = s * 2 where p = 1 and c = 1",
              "update t set note = 'b' where p = 1 and c = 1",
              "update t set n = n - 1 where p = 1 and c = 1 and n >= 1",
              "update t set n = n + 1, note = note || 'c' where p = 1 and c = 1",
              "update t set note = 'd', version = 1 where p = 1 and c = 1 and version = 0",
              "update moved set c = 2 where p = 1 and c = 1",
              "upsert into t (p, c, n) values (1, 3, 5)",
              "delete from t where p = 1 and c = 3 and n = 5")) {
        assertExplains(connection, write, sent);
      }
      connection.setAutoCommit(false);
      assertExplains(
          connection, "update t set note = 'e' where p = 1 and c = 1 if version = 1", sent);
      connection.setAutoCommit(true);
      String batch =
          "begin batch delete from t where p = 1; delete from t where p = 2; apply batch";
      assertThat(column(connection, "explain " + batch))
          .contains("Commit: a blind write, sent as written");
      assertThat(column(connection, "select c from t")).containsExactly(1);
    }
  }

  private static void assertExplains(Connection connection, String write, List<String> sent)
      throws SQLException {
    String explained =
        column(connection, "explain " + write).stream()
            .map(line -> line.toString().strip())
            .dropWhile(line -> !line.startsWith("Commit:"))
            .skip(1)
            .collect(joining("\n"));
    sent.clear();
    assertThat(update(connection, write)).isEqualTo(1);
    if (!connection.getAutoCommit()) {
      connection.commit();
    }
    assertThat(sent).as(write).containsExactly(explained);
  }
}
