package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UniqueTest extends SchemaFixture {
  @BeforeAll
  static void createTables() throws SQLException {
    execute(
        c,
        "create table u (id int primary key, email text unique, d decimal, f double, unique (d, f))");
  }

  @Test
  void ofSixteenThreadsInsertingOneValueExactlyOneWins() throws Exception {
    for (int round = 0; round < 4; round++) {
      String email = "race" + round;
      int first = 1000 + 16 * round;
      boolean autoCommit = round % 2 == 0;
      List<String> outcomes =
          race(
              16,
              number -> {
                try (Connection client = db.connect()) {
                  client.setAutoCommit(autoCommit);
                  update(client, "insert into u (id, email) values (?, ?)", first + number, email);
                  client.setAutoCommit(true);
                }
              });
      assertThat(outcomes).containsOnly("ok", "23505").containsOnlyOnce("ok");
      assertThat(column(c, "select id from u where email = ?", email))
          .containsExactly(first + outcomes.indexOf("ok"));
    }
  }

  @Test
  void aDuplicateFoundAtCommitWritesNothing() throws SQLException {
    try (Connection tx = begin(db.url("validateReads=false"))) {
      execute(tx, "insert into u (id, email) values (10, 'late'), (11, 'other')");
      execute(c, "insert into u (id, email) values (12, 'late')");
      fails("23505", tx::commit);
    }
    assertThat(rows(c, "select id from u where id in (10, 11)")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "50, select * from u",
    "52, select * from u where id = 52",
    "54, update u set f = 1 where id = 54"
  })
  void anEarlierReadHidesNoHolder(int id, String read) throws SQLException {
    String email = "taken" + id;
    update(c, "insert into u (id) values (?)", id);
    try (Connection tx = begin(db.url("validateReads=false"))) {
      execute(tx, read);
      update(c, "update u set email = ? where id = ?", email, id);
      SQLException refusal =
          assertThrows(
              SQLException.class,
              () -> {
                update(tx, "insert into u (id, email) values (?, ?)", id + 1, email);
                tx.commit();
              });
      assertThat(refusal.getSQLState()).isIn("23505", "40001");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "60, on conflict (email) do nothing, 40001",
    "62, on conflict (email) do update set f = 9, 40001",
    "64, on conflict (id) do nothing, 23505",
    "66, '', 23505"
  })
  void aRaceIsADuplicateOnlyIfTheStatementWouldFailOnIt(int id, String clause, String state)
      throws SQLException {
    String insert = "insert into u (id, email) values (?, ?) ";
    try (Connection tx = begin(db.url())) {
      assertThat(rows(tx, "select id from u where email = ?", "raced" + id)).isEmpty();
      update(tx, insert + clause, id, "raced" + id);
      update(c, insert, id + 1, "raced" + id);
      fails(state, tx::commit);
    }
    assertThat(column(c, "select id from u where email = ?", "raced" + id)).containsExactly(id + 1);
  }

  @Test
  void aRowWithStaticValuesAloneIsNoHolder() throws SQLException {
    execute(
        c,
        "create table wide (k int, n int, s int static, v int unique, primary key (k, n))",
        "insert into wide values (1, 1, 1, 1)");
    refused("23505", "insert into wide values (1, 2, 1, 1)");
    execute(
        c,
        "delete from wide where k = 1 and n = 1",
        "insert into wide values (1, 2, 1, 1)",
        "drop table wide");
  }

  @Test
  void valuesAreComparedAsSqlComparesThem() throws SQLException {
    update(
        c, "insert into u values (20, '', 1.0, ?), (21, null, 1, null), (22, null, 1, null)", 0.0);
    fails("23505", () -> update(c, "insert into u (id, d, f) values (23, 1.00, ?)", -0.0));
    assertThat(refused("23505", "insert into u (id, email) values (23, '')").getMessage())
        .contains("u_email_key");
    assertThat(column(c, "select id from u where email = ''")).containsExactly(20);
  }

  @Test
  void blindWritesAreCheckedToo() throws SQLException {
    execute(
        c,
        "upsert into u (id, email) values (30, 'blind')",
        "upsert into u (id, email) values (30, 'blind')");
    refused("23505", "upsert into u (id, email) values (31, 'blind')");
    try (Connection blind = DriverManager.getConnection(db.url("writes=blind"))) {
      fails("23505", () -> execute(blind, "insert into u (id, email) values (31, 'blind')"));
    }
    refused("23505", "insert into u (id, email) values (31, 'blind') if not exists");
  }

  @Test
  void aRowThatCqlRemovedBlocksNobody() throws SQLException {
    execute(c, "insert into u (id, email) values (40, 'gone')");
    db.cql()
        .execute(
            SimpleStatement.newInstance("DELETE FROM " + db.keyspace() + ".u WHERE id = 40")
                .setConsistencyLevel(ConsistencyLevel.QUORUM));
    execute(c, "insert into u (id, email) values (41, 'gone')");
    refused("23505", "insert into u (id, email) values (40, 'gone')");
  }

  @Test
  void addingOneChecksAndClaimsTheExistingRows() throws SQLException {
    execute(c, "create table late (id int primary key, v int)");
    execute(
        c,
        IntStream.range(0, 250)
            .mapToObj(i -> "(" + i + ", " + i % 249 + ")")
            .collect(joining(",", "insert into late values ", "")));
    refused("23505", "alter table late add constraint one unique (v)");
    execute(
        c,
        "update late set v = 1 where id = 249",
        "delete from late where id = 249",
        "create unique index one on late (v)");
    for (int v = 0; v < 249; v += 31) {
      refused("23505", "insert into late values (300, " + v + ")");
    }
    refused("2BP01", "alter table late with transactional_mode = 'off'");
    execute(
        c,
        "truncate late",
        "insert into late values (300, 0)",
        "drop index one",
        "insert into late values (301, 0)");
    assertThat(serverNames("table_name", "tables"))
        .filteredOn(name -> name.contains("claims"))
        .hasSize(1);
  }

  @Test
  void aTransactionOlderThanTheConstraintCannotBreakIt() throws SQLException {
    execute(c, "create table older (id int primary key, v int)");
    try (Connection tx = otherClient(0)) {
      tx.setAutoCommit(false);
      execute(tx, "insert into older values (1, 7), (2, 7)");
      execute(c, "alter table older add unique (v)");
      assertThat(assertThrows(SQLException.class, tx::commit).getSQLState()).isIn("40001", "23505");
    }
    assertThat(rows(c, "select * from older")).isEmpty();
    execute(c, "drop table older");
  }
}
