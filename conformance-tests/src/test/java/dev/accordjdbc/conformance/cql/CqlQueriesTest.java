package dev.accordjdbc.conformance.cql;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** CQL's queries and literals, and the statements that act on the connection. */
class CqlQueriesTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final UUID ID = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");

  private Connection connection;

  @BeforeAll
  static void createTables() throws SQLException {
    try (Connection connection = db.connect()) {
      execute(
          connection,
          """
          create type place (city text, "Zip" int);
          create table q (p int, c int, z text, s set<text>, m map<text, int>, u place, primary key (p, c));
          create table v (id uuid primary key, at timestamp, day date, born timeuuid, pair tuple<int, text>, span duration,
              f double, b blob, places list<frozen<place>>, vec vector<float, 2>);
          create table n (k int primary key, t text);
          insert into q (p, c, z, s, m, u) values (1, 1, 'x', {'a', 'b'}, {'k': 1}, {city: 'Oslo', "Zip": 150}), (1, 2, 'y', {'b'}, {}, null);
          insert into q (p, c, z) values (2, 1, 'x');""");
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = db.connect();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private List<String> texts(String sql, Object... values) throws SQLException {
    return column(connection, sql, values).stream().map(String::valueOf).toList();
  }

  @Test
  void theServerAnswersCql() throws SQLException {
    assertThat(value(connection, "select json z from q where p = 2")).isEqualTo("{\"z\": \"x\"}");
    assertThat(column(connection, "select c from q where p = 1 per partition limit ?", 1))
        .containsExactly(1);
    assertThat(column(connection, "select p from q where token(p) = token(?)", 2))
        .containsExactly(2);
    assertThat(rows(connection, "select m['k'], u.city from q where p = 1 and c = 1"))
        .containsExactly(row(1, "Oslo"));
    assertThat(value(connection, "select u.\"Zip\" from q where p = 1 and c = 1")).isEqualTo(150);
    assertThat(value(connection, "select (int) 3 from system.local")).isEqualTo(3);
    assertThat(value(connection, "select toTimestamp(now()) from system.local"))
        .isInstanceOf(Timestamp.class);
    assertThat((Throwable) fails("42S22", () -> rows(connection, "select ttl(nothing) from q")))
        .hasMessageContaining("nothing");
    fails("42S02", () -> rows(connection, "select json * from nowhere"));
    fails("42883", () -> rows(connection, "select misspelt(z) from q"));
  }

  @Test
  void resultsArePagedAndDescribed() throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            "select * from q where c >= :least and p >= :least allow filtering")) {
      assertThat(statement.getParameterMetaData().getParameterCount()).isEqualTo(1);
      assertThat(statement.getParameterMetaData().getParameterType(1)).isEqualTo(Types.INTEGER);
      assertThat(statement.getMetaData().getColumnLabel(3)).isEqualTo("z");
      assertThat(statement.getMetaData().getTableName(3)).isEqualTo("q");
      statement.setFetchSize(1);
      statement.setLong(1, 0);
      assertThat(rows(statement.executeQuery())).hasSize(3);
    }
  }

  @Test
  void vectorsAreSearched() throws SQLException {
    execute(
        connection,
        "create table docs (k int primary key, e vector<float, 2>) with comment = 'not Accord'",
        "create custom index on docs (e) using 'StorageAttachedIndex'",
        "insert into docs (k, e) values (1, [1, 0])",
        "insert into docs (k, e) values (2, [0, 1])");
    assertThat(column(connection, "select k from docs order by e ann of [0.1, ?] limit 1", 0.9))
        .containsExactly(2);
  }

  @Test
  void filtersSeeATransactionsWrites() throws SQLException {
    for (boolean autoCommit : List.of(true, false)) {
      connection.setAutoCommit(autoCommit);
      assertThat(
              column(
                  connection, "select c from q where p = 1 and s contains ? allow filtering", "a"))
          .containsExactly(1);
      assertThat(
              column(
                  connection,
                  "select c from q where m contains key 'k' and m['k'] = 1 allow filtering"))
          .containsExactly(1);
    }
    update(connection, "update q set s = s + {'a'} where p = 1 and c = 2");
    assertThat(column(connection, "select c from q where p = 1 and s contains 'a' allow filtering"))
        .containsExactly(1, 2);
    fails("42000", () -> rows(connection, "select json s from q where p = 1 and c = 2"));
    assertThat(rows(connection, "select json release_version from system.local")).hasSize(1);
  }

  @Test
  void aCqlReadInATransactionCannotLoseAnUpdate() throws SQLException {
    update(connection, "insert into n values (1, 'first')");
    try (Connection reader = begin(db.url())) {
      assertThat(value(reader, "select json t from n where k = 1")).isEqualTo("{\"t\": \"first\"}");
      fails("42000", () -> rows(reader, "select json t from n"));
      update(connection, "update n set t = 'second' where k = 1");
      fails(
          "40001",
          () -> {
            update(reader, "update n set t = 'first, edited' where k = 1");
            reader.commit();
          });
      reader.rollback();
      reader.setReadOnly(true);
      assertThat(texts("select t from n where k = 1")).containsExactly("second");
      assertThat(column(reader, "select json t from n")).contains("{\"t\": \"second\"}");
    }
  }

  /** Cassandra 6.0-alpha2 leaves out the rows that follow a key which was never written. */
  @Test
  void inOnThePartitionKeyNeverMissesARow() throws SQLException {
    assertThat(
            column(
                connection,
                "select p from q where p in (0, 1, 2) and z = 'x' limit 9 allow filtering"))
        .containsExactlyInAnyOrder(1, 2);
    fails("42000", () -> rows(connection, "select json p from q where p in (0, 1, 2) limit 9"));
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(Integer.MAX_VALUE);
      assertThat(rows(statement.executeQuery("select json p from q where p in (0, 1, 2)")))
          .hasSize(3);
    }
    assertThat(
            column(
                connection,
                "begin transaction select p from q where p in (0, 1, 2) and c = 1; commit transaction"))
        .containsExactly(1, 2);
    assertThat(rows(connection, "select json p from q where p in (1) and c in (0, 1, 2)"))
        .hasSize(2);
  }

  @Test
  void scansCanBeRefused() throws SQLException {
    try (Connection strict = DriverManager.getConnection(db.url("scans=refuse"))) {
      assertThat(
              (Throwable)
                  fails(
                      "42000", () -> rows(strict, "select * from q where z = 'x' allow filtering")))
          .hasMessageContaining("scans=refuse");
      assertThat(rows(strict, "select * from q where p = 1 and z = 'x' allow filtering"))
          .hasSize(1);
    }
  }

  @Test
  void cqlLiteralsLeaveSqlItsMeaning() throws SQLException {
    String insert =
        "insert into v (id, at, day, born, pair, span, f, b, places, vec) values ("
            + ID
            + ", 1700000000000, toDate(now()), now(), (1, ?), 1h30m, -Infinity, 0xcafe, [{city: ?}], [1.5, 2])";
    connection.setAutoCommit(false);
    assertThat(update(connection, insert, "one", "Bergen")).isEqualTo(1);
    connection.commit();
    fails("23505", () -> update(connection, insert, "one", "Bergen"));
    assertThat(
            update(
                connection,
                "update v set places = [] where id = 00000000-0000-0000-0000-000000000000"))
        .isZero();
    assertThat(
            value(
                connection,
                "select count(*) from v a where a.pair = (1, 'one') and at > 1600000000000 and f = -Infinity and vec = [1.5, 2]"))
        .isEqualTo(1L);
    connection.setAutoCommit(true);

    assertThat(value(connection, "select json at, pair, span, b, places from v where id = " + ID))
        .isEqualTo(
            "{\"at\": \"2023-11-14 22:13:20.000Z\", \"pair\": [1, \"one\"], \"span\": \"1h30m\", \"b\": \"0xcafe\", \"places\": [{\"city\": \"Bergen\", \"\\\"Zip\\\"\": null}]}");
    assertThat(((UUID) value(connection, "select born from v")).version()).isEqualTo(1);
    try (PreparedStatement statement =
        connection.prepareStatement("update q set m = {?: ?} where p = ?")) {
      assertThat(statement.getParameterMetaData().getParameterType(2)).isEqualTo(Types.INTEGER);
    }
  }

  @Test
  void upsertTakesCqlValuesAndClauses() throws SQLException {
    execute(
        connection,
        "create table events (k int primary key, id timeuuid, pair tuple<int, int>)",
        "upsert into events values (1, now(), (1, 2))",
        "upsert into events (k, pair) values (1, (3, 4)) using ttl 1000");
    assertThat(value(connection, "select count(id) from events where pair = (3, 4)")).isEqualTo(1L);
  }

  @Test
  void escapesWorkInBothLanguages() throws SQLException {
    assertThat(
            rows(
                connection,
                "select {fn ucase(z)}, {fn convert(c, SQL_VARCHAR)}, {fn timestampdiff(SQL_TSI_DAY, {d '2024-02-28'}, {ts '2024-03-01 00:00:00'})} = 2"
                    + " from q where z not like 'a!%' {escape '!'} order by p, c {limit 1}"))
        .containsExactly(row("X", "1", true));
    assertThat(
            rows(
                connection,
                "select id from v where at < {ts '1999-01-01 00:00:00'} allow filtering"))
        .isEmpty();
  }

  @Test
  void aScriptControlsItsTransactions() throws SQLException {
    execute(
        connection,
        """
        BEGIN TRANSACTION; -- not a block
        INSERT INTO n VALUES (10, $$a; ?$$);
        SAVEPOINT one;
        INSERT INTO n VALUES (11, 'undone');
        ROLLBACK TO SAVEPOINT one; RELEASE one;
        COMMIT;
        START TRANSACTION; INSERT INTO n VALUES (12, 'undone'); ROLLBACK WORK;
        /* in auto-commit again; */ INSERT INTO n VALUES (13, '');""");
    assertThat(connection.getAutoCommit()).isTrue();
    try (Connection other = db.connect()) {
      assertThat(rows(other, "select k, t from n where k in (10, 11, 12, 13) order by k"))
          .containsExactly(row(10, "a; ?"), row(13, ""));
    }
  }

  @Test
  void aScriptWithASyntaxErrorDoesNotStart() throws SQLException {
    fails("42601", () -> execute(connection, "insert into n values (20, 'a'); selec 1"));
    fails("42601", () -> execute(connection, "insert into n values (20, 'a'); update n set where"));
    assertThat(rows(connection, "select * from n where k = 20")).isEmpty();
    assertThat((Throwable) fails("42000", () -> execute(connection, "consistency quorum")))
        .hasMessageContaining("URL");
  }

  @Test
  void useChangesTheKeyspaceOfOneConnection() throws SQLException {
    try (Connection other = db.connect()) {
      execute(other, "USE system");
      assertThat(value(other, "call current_schema")).isEqualTo("system");
      assertThat(rows(other, "select json key from local")).hasSize(1);
      assertThat(value(connection, "{call current_schema}")).isEqualTo(db.keyspace());
      fails("42S02", () -> execute(other, "use nowhere"));
    }
  }

  @Test
  void describeUsesTheConnectionsKeyspace() throws SQLException {
    assertThat(rows(connection, "describe table n").toString())
        .contains("CREATE TABLE " + db.keyspace() + ".n");
    assertThat(rows(connection, "desc n").toString())
        .contains("CREATE TABLE " + db.keyspace() + ".n");
    assertThat(rows(connection, "describe type place").toString()).contains("CREATE TYPE");
    assertThat(texts("describe keyspace")).containsOnly(db.keyspace());
    assertThat(texts("describe tables")).containsOnly(db.keyspace());
    assertThat(texts("describe keyspaces")).contains("system", db.keyspace());
  }

  @Test
  void aPasswordStaysOutOfSyntaxErrors() {
    for (String cql :
        List.of(
            "create role r with password 'hunter2'",
            "create user u with pasword hunter2 'hunter2'",
            "alter role r with password = \"hunter2\"")) {
      for (Throwable error = fails("42601", () -> execute(connection, cql));
          error != null;
          error = error.getCause()) {
        assertThat(error.getMessage()).doesNotContain("hunter2");
      }
    }
  }

  @Test
  void theLengthEscapeLeavesOutTrailingBlanks() throws SQLException {
    assertThat(texts("select {fn length({fn concat(' a', 'b  ')})}")).containsExactly("3");
  }

  @Test
  void anArrayTypeIsNoElementOfACollection() throws SQLException {
    assertThat(texts("select cardinality(cast('[1, 2]' as int[])) from q where p = 2"))
        .containsExactly("2");
  }

  @Test
  void explainShowsThePathAndRunsNothing() throws SQLException {
    assertThat(String.join("\n", texts("explain select * from q where z = ?")))
        .containsIgnoringCase("scan");
    assertThat(String.join("\n", texts("explain select * from q where p = 1")))
        .contains("SELECT \"p\", \"c\", \"z\"", "WHERE \"p\" = ?")
        .doesNotContainIgnoringCase("scan");
    assertThat(texts("explain delete from q where p = 2 and c = 1"))
        .contains("Commit: one Accord block");
    assertThat(texts("explain delete from q where p = 2 and c = (int) 1 if exists"))
        .containsExactly(
            "CQL: delete from \""
                + db.keyspace()
                + "\".\"q\" where p = 2 and c = (int) 1 if exists",
            "Commit: one lightweight transaction, sent as written");
    assertThat(rows(connection, "select * from q where p = 2")).hasSize(1);
    fails("42000", () -> rows(connection, "explain drop table q"));
  }
}
