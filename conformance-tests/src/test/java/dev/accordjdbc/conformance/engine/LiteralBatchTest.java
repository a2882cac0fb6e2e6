package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch of SQL texts shares requests, and still means what its statements do one by one. */
class LiteralBatchTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final int KEYS = 12;
  private static final int ROUNDS = 25;

  /** Each takes the table, a key and a number. */
  private static final List<List<String>> KINDS =
      List.of(
          List.of(
              "INSERT INTO %s VALUES (%d, %d, 0) ON CONFLICT DO NOTHING",
              "INSERT INTO %s VALUES (%d, %d, 0) ON CONFLICT (id) DO UPDATE SET n = 7"),
          List.of("INSERT INTO %s VALUES (%d, %d, 0)", "INSERT INTO %s (id) VALUES (%d + %d)"),
          List.of(
              "UPSERT INTO %s VALUES (%d, %d, 0)",
              "UPSERT INTO %s (id, n) VALUES (%d, %d), (1, 1)"),
          List.of(
              "UPDATE %s SET n = %3$d WHERE id = %2$d",
              "UPDATE %s SET n = n - %3$d WHERE id = %2$d AND n >= %3$d",
              "UPDATE %s SET n = n + %3$d WHERE id = %2$d",
              "UPDATE %s SET n = %3$d, tag = tag + 1 WHERE id = %2$d AND tag = 0",
              "UPDATE %s SET tag = 0 WHERE id > %d AND n > %d",
              "UPDATE %s SET n = 9 / (n - %3$d) WHERE id = %2$d",
              "DELETE FROM %s WHERE id = %d AND n = %d",
              "DELETE FROM %s WHERE id = %d"),
          List.of("UPDATE %s USING TTL 0 SET n = %3$d WHERE id = %2$d"));

  @BeforeAll
  static void createTables() throws SQLException {
    try (Connection connection = db.connect()) {
      for (String table : List.of("batched", "single", "loaded")) {
        execute(connection, "CREATE TABLE " + table + " (id int PRIMARY KEY, n int, tag int)");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"'', true", "'', false", "validateReads=false, true", "writes=blind, true"})
  void countsFailuresAndRowsAreThoseOfSingleStatements(String options, boolean autoCommit)
      throws SQLException {
    long seed = Objects.hash(options, autoCommit);
    Random random = new Random(seed);
    try (Connection connection = DriverManager.getConnection(db.url(options))) {
      for (int round = 0; round < ROUNDS; round++) {
        List<Function<String, String>> statements = statements(random);
        connection.setAutoCommit(autoCommit);
        List<Object> batched =
            batch(
                connection,
                statements.stream().map(sql -> sql.apply("batched")).toArray(String[]::new));
        connection.setAutoCommit(true);
        connection.setAutoCommit(autoCommit);
        List<Object> single = oneByOne(connection, statements);
        connection.setAutoCommit(true);

        String script = statements.stream().map(sql -> sql.apply("t")).collect(joining("\n"));
        assertThat(batched).as(script).isEqualTo(single);
        assertThat(rows(connection, "SELECT * FROM batched ORDER BY id"))
            .as(script)
            .isEqualTo(rows(connection, "SELECT * FROM single ORDER BY id"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"INSERT, 0", "UPSERT, 1000"})
  void aLoadTakesFewCommits(String verb, int firstId) throws SQLException {
    Events events = new Events();
    try (Connection connection = events.connect(db.url());
        Statement statement = connection.createStatement()) {
      for (int id = firstId; id < firstId + 200; id++) {
        statement.addBatch(verb + " INTO loaded VALUES (" + id + ", -" + id + ", NULL)");
      }

      assertThat(statement.executeBatch()).hasSize(200).containsOnly(1);

      assertThat(events.commits).hasSizeLessThanOrEqualTo(4);
      assertThat(
              value(
                  connection,
                  "SELECT COUNT(*) FROM loaded WHERE id >= ? AND id < ? AND n = -id",
                  firstId,
                  firstId + 200))
          .isEqualTo(200L);
    }
  }

  @Test
  void aScanDoesNotJudgeARowByAGuess() throws SQLException {
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "CREATE TABLE guessed (id int PRIMARY KEY, n int, tag int)",
          "INSERT INTO guessed VALUES (1, 100, 0)");

      assertThat(
              batch(
                  connection,
                  "UPDATE guessed SET n = n + 5 WHERE id = 1",
                  "UPDATE guessed SET tag = 1 WHERE n > 50"))
          .containsExactly(1, 1);

      assertThat(rows(connection, "SELECT n, tag FROM guessed")).containsExactly(row(105, 1));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INSERT", "UPSERT"})
  void currvalIsNeverAValueFromADiscardedAttempt(String verb) throws SQLException {
    String table = "line_" + verb;
    String into = verb + " INTO " + table + " VALUES ";
    String sequence = "('s_" + verb.toLowerCase(Locale.ROOT) + "')";
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "CREATE TABLE " + table + " (id int PRIMARY KEY, n bigint)",
          "CREATE SEQUENCE s_" + verb);
      Object taken = value(connection, "SELECT nextval" + sequence);

      assertThat(
              batch(
                  connection,
                  into + "(1, currval" + sequence + "), (2, nextval" + sequence + ")",
                  into + "(3, 1 / 0)"))
          .containsExactly(2, "22012");

      assertThat(value(connection, "SELECT n FROM " + table + " WHERE id = 1")).isEqualTo(taken);
    }
  }

  @Test
  void aGuessedDecimalDoesNotLendItsScale() throws SQLException {
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "CREATE TABLE scaled (id int PRIMARY KEY, n decimal)",
          "INSERT INTO scaled VALUES (1, 0.00)");
      String add = "UPDATE scaled SET n = n + 5 WHERE id = 1";

      assertThat(batch(connection, add, add)).containsExactly(1, 1);

      assertThat(value(connection, "SELECT n FROM scaled")).isEqualTo(new BigDecimal("10.00"));
    }
  }

  @Test
  void theServersOwnCheckSeesEveryStatement() throws SQLException {
    db.cql()
        .execute(
            "CREATE TABLE "
                + db.keyspace()
                + ".funds (id int PRIMARY KEY, n int CHECK n >= 0) WITH transactional_mode = 'full'");
    try (Connection connection = db.connect()) {
      execute(connection, "INSERT INTO funds VALUES (1, 50)");

      assertThat(
              batch(
                  connection,
                  "UPDATE funds SET n = n - 100 WHERE id = 1",
                  "UPDATE funds SET n = n + 100 WHERE id = 1"))
          .containsExactly("23514");
    }
  }

  @Test
  void anImpossibleKeyLeavesTheNextWritesBlind() throws SQLException {
    try (Connection connection = DriverManager.getConnection(db.url("writes=blind"))) {
      execute(connection, "CREATE TABLE blind (id int PRIMARY KEY, n int)");

      assertThat(
              batch(
                  connection,
                  "UPDATE blind SET n = 1 WHERE id = 0.5",
                  "UPDATE blind SET n = 2 WHERE id = 2"))
          .containsExactly(0, 1);

      assertThat(rows(connection, "SELECT * FROM blind")).containsExactly(row(2, 2));
    }
  }

  @Test
  void aBlindWriteThatTheServerRejectsFailsInItsTurn() throws SQLException {
    db.cql()
        .execute(
            "CREATE TABLE " + db.keyspace() + ".checked (id int PRIMARY KEY, n int CHECK n > 0)");
    try (Connection connection = db.connect()) {
      assertThat(
              batch(
                  connection,
                  "UPSERT INTO checked VALUES (1, 1)",
                  "UPSERT INTO checked VALUES (2, 0)",
                  "UPSERT INTO checked VALUES (3, 3)"))
          .containsExactly(1, "23514");

      assertThat(rows(connection, "SELECT * FROM checked")).containsExactly(row(1, 1));
    }
  }

  private static List<Function<String, String>> statements(Random random) {
    List<Function<String, String>> statements = new ArrayList<>();
    for (int run = 0; run < 3; run++) {
      List<String> kind = KINDS.get(random.nextBoolean() ? 3 : random.nextInt(KINDS.size()));
      for (int left = random.nextInt(1, 6); left > 0; left--) {
        String format = kind.get(random.nextInt(kind.size()));
        int id = random.nextInt(KEYS);
        int number = random.nextInt(6);
        statements.add(table -> format.formatted(table, id, number));
      }
    }
    return statements;
  }

  /** The counts, and then the state of the failure that ended it, if any. */
  private static List<Object> batch(Connection connection, String... statements)
      throws SQLException {
    List<Object> outcome = new ArrayList<>();
    try (Statement batch = connection.createStatement()) {
      for (String sql : statements) {
        batch.addBatch(sql);
      }
      Arrays.stream(batch.executeBatch()).forEach(outcome::add);
    } catch (BatchUpdateException e) {
      Arrays.stream(e.getUpdateCounts()).forEach(outcome::add);
      outcome.add(e.getSQLState());
    }
    return outcome;
  }

  private static List<Object> oneByOne(
      Connection connection, List<Function<String, String>> statements) {
    List<Object> outcome = new ArrayList<>();
    try {
      for (Function<String, String> sql : statements) {
        outcome.add(update(connection, sql.apply("single")));
      }
    } catch (SQLException e) {
      outcome.add(e.getSQLState());
    }
    return outcome;
  }
}
