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

import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.testkit.CassandraExtension;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CQL's writes, which the server runs in auto-commit and the driver in a transaction. */
class CqlWritesTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  private static final String COLUMNS =
      "(p int, c int, st int static, kept int, n int, t text, l list<int>, s set<text>, m map<text, int>, u place, primary key (p, c))";
  private static final AtomicInteger KEYS = new AtomicInteger();

  @BeforeAll
  static void createTables() throws SQLException {
    for (CassandraExtension db : List.of(accord, lwt)) {
      try (Connection connection = db.connect()) {
        execute(connection, "create type place (city text, zip int)", "create table w " + COLUMNS);
      }
    }
  }

  private static CassandraExtension backEnd(boolean onAccord) {
    return onAccord ? accord : lwt;
  }

  /** The server is the judge of what a CQL statement means: one without Accord, which can err. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTransactionGivesWhatTheServerGives(boolean onAccord) throws SQLException {
    Random random = new Random(Long.getLong("seed", 7));
    try (Connection server = lwt.connect();
        Connection driver = begin(backEnd(onAccord).url())) {
      for (int round = 0; round < Integer.getInteger("rounds", 20); round++) {
        int direct = KEYS.incrementAndGet();
        int buffered = KEYS.incrementAndGet();
        // A row that only UPDATE made would vanish on the server with its last value.
        update(server, "insert into w (p, c, kept) values (?, 0, 1)", direct);
        update(driver, "insert into w (p, c, kept) values (?, 0, 1)", buffered);
        List<String> history = new ArrayList<>();
        for (int step = 0; step < 8; step++) {
          String cql = RandomCql.write(random);
          history.add(cql);
          assertThat(outcome(driver, cql.replace("#", "" + buffered)))
              .as("%s", history)
              .isEqualTo(outcome(server, cql.replace("#", "" + direct)));
          assertThat(partition(driver, buffered))
              .as("%s", history)
              .isEqualTo(partition(server, direct));
          if (random.nextInt(3) == 0 && !driver.getAutoCommit()) {
            driver.commit();
          }
        }
        driver.setAutoCommit(true);
        assertThat(partition(driver, buffered))
            .as("%s", history)
            .isEqualTo(partition(server, direct));
        driver.setAutoCommit(onAccord && random.nextBoolean());
      }
    }
  }

  /**
   * Cassandra 6.0-alpha2 tests only the static column of such a condition, and applies the write.
   */
  @Test
  void aConditionBesideAStaticOneIsNotIgnored() throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection connection = accord.connect()) {
      update(connection, "insert into w (p, c, n) values (?, 0, 1)", key);
      fails(
          "40001",
          () ->
              update(
                  connection,
                  "update w set n = 2 where p = ? and c = 0 if st = null and n = 5",
                  key));
      fails(
          "42000",
          () ->
              update(
                  connection,
                  "update w set n = (int) 2 where p = ? and c = 0 if st = null and n = 5",
                  key));
      assertThat(value(connection, "select n from w where p = ?", key)).isEqualTo(1);
    }
  }

  @Test
  void aGuessedRowNeverDecidesACondition() throws SQLException {
    try (Connection connection = accord.connect()) {
      execute(connection, "create table flat (k int primary key, n int, d decimal, s set<int>)");
      assertThat(rows(connection, "update flat set n = 1 where k = 1 if exists"))
          .containsExactly(row(false));
      assertThat(rows(connection, "update flat set n = 1 where k = 1 if n = 0"))
          .containsExactly(row(false));
      assertThat(rows(connection, "update flat set n = 1, d = 1.50 where k = 1 if n = null"))
          .containsExactly(row(true));
      assertThat(rows(connection, "update flat set n = n + 1 where k = 1 if n = 2"))
          .containsExactly(row(false, 1));
      assertThat(rows(connection, "update flat set n = 9 where k = 1 if n = 2 and n = 1"))
          .containsExactly(row(false, 1));
      assertThat(
              update(
                  connection,
                  "update flat set n = n + 1, d = d + 1 where k = 1 if n = 1 and d = 1.5 and s = {}"))
          .isEqualTo(1);
      assertThat(value(connection, "insert into flat (k) values (1) if not exists"))
          .isEqualTo(false);
      assertThat(rows(connection, "select n, d from flat"))
          .containsExactly(row(2, new BigDecimal("2.50")));
      assertThat(update(connection, "delete from flat where k = 1 if exists")).isEqualTo(1);
      assertThat(rows(connection, "select * from flat")).isEmpty();
    }
  }

  private static Object outcome(Connection connection, String cql) throws SQLException {
    if (!cql.contains(" if ")) {
      return update(connection, cql);
    }
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(cql)) {
      assertThat(result.next()).isTrue();
      Map<String, String> row = new TreeMap<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        row.put(result.getMetaData().getColumnLabel(i), result.getString(i));
      }
      row.remove("p");
      row.values().removeIf(Objects::isNull);
      return row;
    }
  }

  private static List<String> partition(Connection connection, int key) throws SQLException {
    List<String> cells = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery("select c, st, n, t, l, s, m, u from w where p = " + key)) {
      while (result.next()) {
        for (int i = 1; i <= 8; i++) {
          cells.add(result.getString(i));
        }
      }
    }
    return cells;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aConditionThatFailsThrows(boolean onAccord) throws SQLException {
    for (boolean autoCommit : List.of(true, false)) {
      int key = KEYS.incrementAndGet();
      try (Connection connection = backEnd(onAccord).connect()) {
        connection.setAutoCommit(autoCommit);
        String insert = "insert into w (p, c, n) values (?, 0, 1) if not exists";
        assertThat(update(connection, insert, key)).isEqualTo(1);
        fails("23505", () -> update(connection, insert, key));
        String change = "update w set n = :next where p = :key and c = 0 if n = :old";
        assertThat(update(connection, change, 2, key, 1)).isEqualTo(1);

        OptimisticLockException stale =
            (OptimisticLockException) fails("40001", () -> update(connection, change, 3, key, 1));
        assertThat(stale.getKey()).isEqualTo(Map.of("p", key, "c", 0));
        assertThat(row(stale.getExpectedVersion(), stale.getActualVersion())).containsExactly(1, 2);
        if (!autoCommit) {
          fails("40001", connection::commit);
          assertThat(partition(connection, key)).isEmpty();
        }
        assertThat(
                (Throwable)
                    fails(
                        "40001",
                        () ->
                            update(
                                connection, "delete from w where p = ? and c = 9 if exists", key)))
            .isInstanceOf(OptimisticLockException.class);
      }
    }
  }

  @Test
  void aConditionThatFailsCanCountZero() throws SQLException {
    try (Connection connection = DriverManager.getConnection(accord.url("onStaleVersion=count"))) {
      String cql = "update w set n = 1 where p = -1 and c = 0 if exists";
      assertThat(update(connection, cql)).isZero();
      connection.setAutoCommit(false);
      assertThat(update(connection, cql)).isZero();
      connection.commit();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aConditionIsCheckedAgainAtCommit(boolean onAccord) throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection other = backEnd(onAccord).connect();
        Connection connection = begin(backEnd(onAccord).url())) {
      update(other, "insert into w (p, c, n) values (?, 0, 1)", key);
      update(connection, "update w set t = 'late' where p = ? and c = 0 if n = 1", key);
      update(other, "update w set n = 2 where p = ? and c = 0", key);

      assertThat((Throwable) fails("40001", connection::commit))
          .isInstanceOf(OptimisticLockException.class);
      assertThat(value(other, "select t from w where p = ?", key)).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void overlappingAppendsBothLand(boolean onAccord) throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection first = begin(backEnd(onAccord).url());
        Connection second = begin(backEnd(onAccord).url())) {
      update(first, "update w set l = l + [?] where p = ? and c = 0", 1, key);
      update(second, "update w set l = l + ? where p = ? and c = 0", List.of(2), key);
      first.commit();
      second.commit();
      assertThat(value(first, "select array_to_string(l, '+') from w where p = ?", key))
          .isEqualTo("1+2");
    }
  }

  @Test
  void nothingSlipsPastRollback() throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection connection = begin(accord.url())) {
      for (String joins :
          List.of(
              "insert into w (p, c, s) values (?, 0, {'a'}) if not exists",
              "update w set m['k'] = 1, u.zip = 2 where p = ? and c = 0",
              "begin batch insert into w (p, c) values (:k, 1); update w set n = 1 where p = :k and c = 2; apply batch")) {
        assertThat(update(connection, joins, key)).isPositive();
      }
      for (String refused :
          List.of(
              "insert into w (p, c) values (?, 3) using ttl 100",
              "update w using timestamp 5 set n = 1 where p = ? and c = 3",
              "insert into w (p, c, t) values (?, 3, blobAsText(0x61))",
              "begin batch update w set n = 1 where p = :k and c = 3; delete from w where p = :k and c = 3; apply batch",
              "begin batch update w set n = 2 where p = :k and c = 3; update w set n = 1 where p = :k and c = 3; apply batch",
              "begin transaction insert into w (p, c) values (?, 3); commit transaction")) {
        fails("42000", () -> update(connection, refused, key));
      }
      fails(
          "42000", () -> update(connection, "insert into w json '{\"p\": " + key + ", \"c\": 3}'"));
      fails("42000", () -> update(connection, "create role nobody"));
      assertThat(column(connection, "select c from w where p = ?", key)).containsExactly(0, 1, 2);

      connection.rollback();
      assertThat(partition(connection, key)).isEmpty();
    }
  }

  @Test
  void aCollectionUpdateCanBeVersioned() throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection connection = DriverManager.getConnection(accord.url("versionColumns=n"))) {
      update(connection, "insert into w (p, c, n) values (?, 0, 1)", key);
      String sql = "update w set s = s + {'a'}, n = n + 1 where p = ? and c = 0 and n = 1";
      assertThat(update(connection, sql, key)).isEqualTo(1);
      fails("40001", () -> update(connection, sql, key));
      assertThat(rows(connection, "select array_to_string(s, ''), n from w where p = ?", key))
          .containsExactly(row("a", 2));
    }
  }

  @Test
  void aUsersBlockReturnsWhatItSelects() throws SQLException {
    int key = KEYS.incrementAndGet();
    String block =
        """
        BEGIN TRANSACTION
          LET r = (SELECT n FROM w WHERE p = :key AND c = 0);
          SELECT r.n;
          IF r.n >= :amount THEN
            UPDATE w SET n -= :amount WHERE p = :key AND c = 0;
          END IF
        COMMIT TRANSACTION;""";
    try (Connection connection = accord.connect()) {
      assertThat(
              update(
                  connection,
                  "begin transaction insert into w (p, c, n) values (?, 0, 10); commit transaction",
                  key))
          .isEqualTo(1);
      assertThat(value(connection, block, key, 7)).isEqualTo(10);
      assertThat(value(connection, block, key, 7)).isEqualTo(3);
      fails("07005", () -> update(connection, block, key, 1));
      assertThat(value(connection, "select n from w where p = ?", key)).isEqualTo(3);
    }
  }

  @Test
  void ttlTimestampsJsonAndBatchesReachTheServer() throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection connection = lwt.connect()) {
      assertThat(
              update(
                  connection,
                  "insert into w (p, c, n) values (?, 0, 1) using ttl ? and timestamp ?",
                  key,
                  1000,
                  42))
          .isEqualTo(1);
      assertThat(rows(connection, "select writetime(n), n from w where p = ?", key))
          .containsExactly(row(42L, 1));
      assertThat((Integer) value(connection, "select ttl(n) from w where p = ?", key))
          .isBetween(1, 1000);
      assertThat(
              update(
                  connection,
                  "insert into w json ? default unset",
                  "{\"p\": " + key + ", \"c\": 1, \"t\": \"a; b\"}"))
          .isEqualTo(1);
      assertThat(
              update(
                  connection,
                  "begin unlogged batch update w set n = 5 where p = :k and c in (1, 2) delete n from w where p = :k and c = 0 apply batch",
                  key))
          .isEqualTo(3);
      assertThat(column(connection, "select json n, t from w where p = ?", key))
          .containsExactly(
              "{\"n\": null, \"t\": null}",
              "{\"n\": 5, \"t\": \"a; b\"}",
              "{\"n\": 5, \"t\": null}");
    }
  }

  @Test
  void countersChangeOnlyInAutoCommit() throws SQLException {
    try (Connection connection = accord.connect()) {
      execute(connection, "create table hits (page text primary key, n counter)");
      assertThat(update(connection, "update hits set n = n + ? where page = ?", 2, "a"))
          .isEqualTo(1);
      update(connection, "update hits set n -= 5 where page = 'a'");
      connection.setAutoCommit(false);
      assertThat(
              (Throwable)
                  fails(
                      "42000",
                      () -> update(connection, "update hits set n = n + 1 where page = 'a'")))
          .hasMessageContaining("counter");
      fails("42000", () -> update(connection, "delete from hits where page = 'a'"));
      assertThat(value(connection, "select n from hits where page = 'a'")).isEqualTo(-3L);
    }
  }

  @Test
  void writesThatAccordWouldLoseAreRefused() throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection connection = accord.connect()) {
      execute(
          connection,
          "create table brief (k int primary key, v int) with transactional_mode = 'full' and default_time_to_live = 1000");
      for (String cql :
          List.of(
              "insert into w (p, c) values (?, 0) using timestamp 1",
              "begin batch using timestamp 1 insert into w (p, c) values (?, 0) apply batch",
              "insert into w (p, c) values (?, 0) if not exists using ttl 1000",
              "update w using ttl 1000 set n = 1 where p = ? and c = 0 if n = null",
              "insert into brief (k) values (?) if not exists",
              "begin transaction insert into brief (k) values (?); commit transaction")) {
        assertThat((Throwable) fails("42000", () -> update(connection, cql, key)))
            .hasMessageContaining("Accord");
      }
      assertThat(partition(connection, key)).isEmpty();

      update(connection, "insert into w (p, c, n) values (?, 0, 1) using ttl 1000", key);
      update(
          connection,
          "begin batch insert into brief (k, v) values (1, 1); insert into brief (k, v) values (2, 2); update w using ttl 1000 set n = 2 where p = ? and c = 1; apply batch",
          key);
      assertThat(column(connection, "select n from w where p = ?", key)).containsExactly(1, 2);
      assertThat(column(connection, "select v from brief order by k")).containsExactly(1, 2);
    }
  }

  @Test
  void cqlKeepsTheRulesThatSqlDeclared() throws SQLException {
    try (Connection connection = accord.connect()) {
      execute(
          connection,
          "create table ruled (k int primary key, name varchar(3) not null, n int default 7, price numeric(5, 2), size int check (size > 0))",
          "create table plain (k int primary key, name varchar(3) not null, price numeric(5, 2))",
          "create table mail (k int primary key, address text unique)");
      update(connection, "insert into ruled (k, name, price) values (1, 'a', 1.005) if not exists");
      assertThat(rows(connection, "select n, price from ruled"))
          .containsExactly(row(7, new BigDecimal("1.01")));
      fails(
          "22001",
          () -> update(connection, "update ruled set name = 'long' where k = 1 if exists"));
      fails("23502", () -> update(connection, "delete name from ruled where k = 1"));
      fails("23514", () -> update(connection, "update ruled set size = 0 where k = 1 if exists"));
      fails(
          "42000",
          () -> update(connection, "update ruled using ttl 1000 set size = 0 where k = 1"));

      assertThat(
              update(
                  connection,
                  "insert into plain (k, name, price) values (1, 'a', 2.5) using ttl 1000"))
          .isEqualTo(1);
      fails(
          "22001",
          () ->
              update(
                  connection, "insert into plain (k, name) values (2, ?) using ttl 1000", "long"));
      fails("23502", () -> update(connection, "insert into plain (k) values (2) using ttl 1000"));
      fails(
          "42000",
          () -> update(connection, "update plain using ttl 1000 set name = 'b' where k = 1"));
      fails(
          "42000",
          () ->
              update(
                  connection,
                  "insert into plain (k, name, price) values (2, 'a', 1.005) using ttl 1000"));
      fails("42000", () -> update(connection, "insert into plain json '{\"k\": 2}'"));

      update(connection, "insert into mail (k, address) values (1, 'a') if not exists");
      fails(
          "23505",
          () -> update(connection, "insert into mail (k, address) values (2, 'a') if not exists"));
      fails(
          "42000",
          () -> update(connection, "insert into mail (k, address) values (2, 'a') using ttl 1000"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "checked, int check (other is not null), CHECK",
    "defaulted, int default 7, default of other"
  })
  void anUpdateSentAsWrittenMakesNoRowThatSkipsARule(String table, String other, String cause)
      throws SQLException {
    try (Connection connection = lwt.connect()) {
      execute(
          connection,
          "create table " + table + " (k int primary key, n int, other " + other + ")",
          "insert into " + table + " values (1, 0, 0)");
      String change = "update " + table + " using ttl 1000 set n = 1 where k = ?";
      assertThat(fails("42000", () -> update(connection, change, 2)).getMessage()).contains(cause);
      assertThat(update(connection, change + " if exists", 1)).isEqualTo(1);
      assertThat(column(connection, "select k from " + table)).containsExactly(1);
    }
  }

  @Test
  void aKeyInAWhereClauseIsNotRoundedToAnotherRows() throws SQLException {
    try (Connection connection = accord.connect()) {
      execute(
          connection,
          "create table priced (k numeric(10, 2) primary key, n int)",
          "insert into priced values (1.5, 0)");
      assertThat(
              fails(
                      "22000",
                      () -> update(connection, "delete from priced where k = 1.504 if exists"))
                  .getMessage())
          .contains("length or scale");
      assertThat(update(connection, "update priced set n = 1 where k = 1.5 if exists"))
          .isEqualTo(1);
    }
  }

  @Test
  void anUpdateSentAsWrittenMakesNoRowWithoutItsRequiredColumns() throws SQLException {
    String table = "create table needy (k int primary key, name text not null, n int)";
    try (Connection connection = lwt.connect()) {
      execute(connection, table, "insert into needy values (1, 'a', 0)");
      String change = "update needy using ttl 1000 set n = 1 where k = ? ";
      for (String condition : List.of("", "if n = null", "if n != 5", "if n in (null, 0)")) {
        assertThat(fails("42000", () -> update(connection, change + condition, 2)).getMessage())
            .contains("NOT NULL column name", "IF EXISTS");
      }
      fails("42000", () -> update(connection, change + "if n = ?", 2, null));
      for (String condition : List.of("if n = 0", "if exists", "if n != null", "if n > 0")) {
        assertThat(update(connection, change + condition, 1)).isEqualTo(1);
      }
      update(connection, "update needy using timestamp 1 set n = null where k = 2");
      update(connection, "update needy using timestamp 1 set name = 'c', n = 1 where k = 3");
      assertThat(column(connection, "select k from needy order by k")).containsExactly(1, 3);
    }
    try (Connection connection = accord.connect()) {
      execute(connection, table, "insert into needy values (1, 'a', 0)");
      String block =
          "begin transaction let r = (select * from needy where k = ?); if %s then update needy set n = 1 where k = ?; end if commit transaction";
      fails(
          "42000",
          () ->
              update(
                  connection,
                  "begin transaction update needy set n = 1 where k = 2; commit transaction"));
      fails("42000", () -> update(connection, block.formatted("r is null"), 2, 2));
      fails("42000", () -> update(connection, block.formatted("r is not null"), 1, 2));
      for (String condition :
          List.of("r is not null", "r.n is not null", "r.n != 7 and r.n >= 0")) {
        update(connection, block.formatted(condition), 1, 1);
        update(connection, block.formatted(condition), 2, 2);
      }
      assertThat(rows(connection, "select * from needy")).containsExactly(row(1, "a", 1));
    }
  }

  @Test
  void aKeySentAsWrittenMustBeSpeltAsSqlStoresIt() throws SQLException {
    try (Connection connection = lwt.connect()) {
      execute(
          connection,
          "create table spelt (k numeric(5, 2), d decimal, n int, primary key ((k, d)))");
      for (String key :
          List.of("k = 1.5 and d = 1", "k in (1.50, 2) and d = 1", "k = 1.50 and d = 1.0")) {
        fails(
            "42000",
            () -> update(connection, "update spelt using ttl 1000 set n = 1 where " + key));
      }
      update(connection, "update spelt using ttl 1000 set n = 1 where k = 1.50 and d = 1");
      assertThat(column(connection, "select n from spelt where k = 1.5 and d = 1.0"))
          .containsExactly(1);
    }
  }

  @Test
  void aReadOnlyConnectionOrAQueryCallWritesNothing() throws SQLException {
    int key = KEYS.incrementAndGet();
    try (Connection connection = accord.connect()) {
      String cql = "insert into w (p, c) values (?, 0) using ttl 1000";
      fails("07005", () -> rows(connection, cql, key));
      connection.setReadOnly(true);
      fails("25006", () -> update(connection, cql, key));
      assertThat(partition(connection, key)).isEmpty();
    }
  }

  @Test
  void aMarkerTakesTheTypeOfATableThatWasMadeAnew() throws SQLException {
    try (Connection connection = lwt.connect()) {
      String cql = "insert into again (k, v) values (1, ?) using ttl 1000";
      execute(connection, "create table again (k int primary key, v int)");
      update(connection, cql, 3);
      execute(connection, "drop table again", "create table again (k int primary key, v real)");
      update(connection, cql, 3);
      assertThat(value(connection, "select v from again")).isEqualTo(3f);
    }
  }
}
