package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.testkit.CassandraExtension;
import dev.accordjdbc.testkit.CassandraVersion;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A block does not say whether it applied. For every type, what the driver concludes from the
 * values that it returns must be what the server did.
 */
class GuardedTypesTest {
  @RegisterExtension static final CassandraExtension ACCORD = CassandraExtension.accord();
  @RegisterExtension static final CassandraExtension LWT = CassandraExtension.lwt();

  /** CQL values of each type, with those that differ only in their bytes next to each other. */
  private static final Map<String, List<String>> VALUES = new LinkedHashMap<>();

  static {
    add("boolean", "true", "false", "blobAsBoolean(0x)");
    add("tinyint", "0", "-1");
    add("smallint", "0", "-1");
    add("int", "0", "blobAsInt(0x)", "null", "1");
    add("bigint", "0", "-1");
    add("varint", "1", "blobAsVarint(0x0001)", "blobAsVarint(0x)");
    add("decimal", "400.0", "400.00", "400.01", "0", "blobAsDecimal(0x)");
    add("float", "0.0", "-0.0", "NaN", "blobAsFloat(0x7fc00001)");
    add("double", "0.0", "-0.0", "NaN", "blobAsDouble(0x7ff8000000000001)");
    add("ascii", "''", "null", "'a'");
    add("text", "''", "null", "'é'", "'e\u0301'");
    add("blob", "0x", "null", "0x00");
    add("uuid", "00000000-0000-4000-8000-000000000001", "00000000-0000-1000-8000-000000000001");
    add("timeuuid", "00000000-0000-1000-8000-000000000001", "00000000-0000-1000-8000-000000000002");
    add("date", "'2027-01-01'", "'1969-12-31'");
    add("time", "'00:00:00'", "'00:00:00.000000001'");
    add("timestamp", "0", "1", "blobAsTimestamp(0x)");
    add("duration", "1d", "24h", "1mo");
    add("inet", "'127.0.0.1'", "blobAsInet(0x00000000000000000000ffff7f000001)", "'::1'");
    add("list<decimal>", "[]", "[1.0]", "[1.00]", "[1.0, 1.0]");
    add("set<decimal>", "{}", "{1.0}", "{1.00}", "{1.0, 2}");
    add("map<text, double>", "{}", "{'a': 0.0}", "{'a': -0.0}", "{'a': NaN}");
    add("frozen<list<decimal>>", "[]", "null", "[1.0]", "[1.00]");
    add(
        "frozen<map<decimal, set<double>>>",
        "{1.0: {0.0}}",
        "{1.00: {0.0}}",
        "{1.0: {-0.0}}",
        "{}");
    add("list<frozen<pair>>", "[{a: 1.0}]", "[{a: 1.00}]", "[{a: 1.0, b: ''}]");
    add("tuple<decimal, text>", "(1.0, null)", "(1.00, null)", "(null, null)", "null", "(1.0, '')");
    add("frozen<pair>", "{a: 1.0}", "{a: 1.00}", "{a: null}", "null", "{a: 1.0, b: ''}");
    add("pair", "{a: 1.0}", "{a: 1.00}", "{b: ''}", "{a: null}", "{a: 1.0, b: 'x'}");
    add("vector<float, 2>", "[0.0, 1]", "[-0.0, 1]", "[NaN, 1]");
  }

  private static final AtomicInteger IDS = new AtomicInteger();

  private static void add(String type, String... values) {
    VALUES.put(type, List.of(values));
  }

  private static List<String> typesOn(CassandraExtension db) {
    boolean vectors = db == ACCORD || db.version() != CassandraVersion.V4_1;
    return VALUES.keySet().stream().filter(type -> vectors || !type.startsWith("vector")).toList();
  }

  private static String nameOf(String type) {
    return "c" + List.copyOf(VALUES.keySet()).indexOf(type);
  }

  @BeforeAll
  static void createTables() throws SQLException {
    for (CassandraExtension db : List.of(ACCORD, LWT)) {
      String columns =
          typesOn(db).stream().map(type -> nameOf(type) + " " + type).collect(joining(", "));
      try (Connection connection = db.connect()) {
        execute(
            connection,
            "CREATE TYPE pair (a decimal, b text)",
            "CREATE TABLE one (id int PRIMARY KEY, mark int, " + columns + ")");
        if (db == ACCORD) {
          execute(connection, "CREATE TABLE two (id int PRIMARY KEY, mark int, " + columns + ")");
        }
      }
    }
  }

  static Stream<Arguments> types() {
    return Stream.of(ACCORD, LWT)
        .flatMap(db -> typesOn(db).stream().map(type -> Arguments.of(db == ACCORD, type)));
  }

  @ParameterizedTest
  @MethodSource("types")
  void theReportedOutcomeIsWhatHappened(boolean accord, String type) throws SQLException {
    CassandraExtension db = accord ? ACCORD : LWT;
    List<String> values = VALUES.get(type);
    try (Connection tx = begin(db.url())) {
      for (int i = 0; i < values.size(); i++) {
        String value = values.get(i);
        assertThat(commits(db, tx, type, value, value)).as("%s unchanged", value).isTrue();
        commits(db, tx, type, value, values.get((i + 1) % values.size()));
        commits(db, tx, type, values.get((i + 1) % values.size()), value);
      }
    }
  }

  /**
   * Reads a value, has another client store the second, and commits a write that relies on the
   * first.
   */
  private static boolean commits(
      CassandraExtension db, Connection tx, String type, String read, String stored)
      throws SQLException {
    int id = IDS.incrementAndGet();
    String store = "INSERT INTO %s.one (id, mark, " + nameOf(type) + ") VALUES (" + id + ", 0, ";
    String select = "SELECT " + nameOf(type) + " FROM one WHERE id = " + id;
    Raw.execute(db, store + read + ")");
    String before = text(tx, select);
    update(tx, "UPDATE one SET mark = 1 WHERE id = ?", id);
    Raw.execute(db, store + stored + ")");
    boolean committed = true;
    try {
      tx.commit();
    } catch (TransactionConflictException e) {
      committed = false;
    }
    String what = type + ": " + read + " then " + stored;
    assertThat(value(tx, "SELECT mark FROM one WHERE id = ?", id))
        .as(what)
        .isEqualTo(committed ? 1 : 0);
    if (committed) {
      assertThat(withoutScale(text(tx, select))).as(what).isEqualTo(withoutScale(before));
    }
    tx.rollback();
    return committed;
  }

  private static String withoutScale(String text) {
    return text == null ? null : text.replace(".00", ".0");
  }

  private static String text(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      assertThat(result.next()).isTrue();
      return result.getString(1);
    }
  }

  @Test
  void twoTablesMayShareAKeyAndColumnNames() throws SQLException {
    int source = IDS.incrementAndGet();
    int target = IDS.incrementAndGet();
    List<String> types =
        VALUES.keySet().stream().filter(type -> !type.matches(".*(pair|tuple).*")).toList();
    String names = types.stream().map(GuardedTypesTest::nameOf).collect(joining(", "));
    String values =
        types.stream()
            .map(VALUES::get)
            .map(some -> some.get(some.size() > 3 ? 2 : 1))
            .collect(joining(", "));
    Raw.execute(
        ACCORD,
        "INSERT INTO %s.one (id, mark, " + names + ") VALUES (" + source + ", 1, " + values + ")");
    try (Connection tx = begin(ACCORD.url())) {
      for (String table : List.of("one", "two")) {
        update(
            tx,
            "INSERT INTO "
                + table
                + " (id, mark, "
                + names
                + ") SELECT ?, mark, "
                + names
                + " FROM one WHERE id = ?",
            target,
            source);
      }
      tx.commit();
      for (String type : types) {
        String select = "SELECT " + nameOf(type) + " FROM ";
        assertThat(text(tx, select + "two WHERE id = " + target))
            .as(type)
            .isEqualTo(text(tx, select + "one WHERE id = " + target));
      }
      tx.rollback();
      for (String table : List.of("one", "two")) {
        update(
            tx,
            "UPDATE "
                + table
                + " SET mark = mark * 5, "
                + nameOf("bigint")
                + " = NULL, "
                + nameOf("list<decimal>")
                + " = NULL WHERE id = ?",
            target);
      }
      tx.commit();
      String changed =
          "SELECT mark, "
              + nameOf("bigint")
              + ", "
              + nameOf("list<decimal>")
              + " FROM two WHERE id = ?";
      assertThat(rows(tx, changed, target)).containsExactly(row(5, null, null));
      for (String table : List.of("one", "two")) {
        update(
            tx,
            "UPDATE " + table + " SET " + nameOf("frozen<pair>") + " = NULL WHERE id = ?",
            target);
      }
      assertThat(fails("42000", tx::commit).getMessage()).contains("Rename");
    }
  }
}
