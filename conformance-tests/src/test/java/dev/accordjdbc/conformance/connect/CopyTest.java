package dev.accordjdbc.conformance.connect;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.AccordDataSource;
import dev.accordjdbc.AccordListener;
import dev.accordjdbc.testkit.CassandraExtension;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CopyTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();
  @TempDir static Path root;
  private static Path folder;
  private static Connection connection;

  @BeforeAll
  static void connect() throws Exception {
    folder = Files.createDirectory(root.resolve("allowed"));
    connection = DriverManager.getConnection(db.url("copyDirectory=" + folder));
    execute(
        connection,
        "CREATE TABLE people (id int PRIMARY KEY, full_name varchar(20), pay decimal(8, 2), born date)",
        "CREATE TABLE numbers (id int PRIMARY KEY)");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @BeforeEach
  void empty() throws SQLException {
    connection.setAutoCommit(true);
    execute(connection, "DELETE FROM people");
  }

  private static int load(String content, String with) throws Exception {
    Files.writeString(folder.resolve("in.csv"), content);
    return update(connection, "COPY people FROM 'in.csv' " + with);
  }

  private static List<List<Object>> people() throws SQLException {
    return rows(connection, "SELECT * FROM people ORDER BY id");
  }

  @Test
  void everyKindOfValueComesBack() throws Exception {
    execute(
        connection,
        """
        CREATE TABLE mixed (id int PRIMARY KEY, t text, b blob, d double, n decimal, at timestamp, span duration, ok boolean,
          tags set<text>, m map<int, frozen<list<text>>>) WITH transactional_mode = 'full'""",
        "INSERT INTO mixed (id, b, d, n, at, span, ok, tags, m) VALUES (0, 0x00ff, -1.5e-300, 1.10, 1706708730250, -1h30m, true, {'a,\"b', 'it''s'}, {1: ['']})");
    List<String> texts =
        List.of(
            "",
            " ",
            "a,b",
            "\"q\"",
            "two\r\nlines\n",
            "=1+1",
            "'=1",
            "007",
            "null",
            "\\",
            "ü𝄞",
            "\uFEFF");
    for (int i = 0; i < texts.size(); i++) {
      update(connection, "INSERT INTO mixed (id, t) VALUES (?, ?)", i + 1, texts.get(i));
    }
    String all =
        "SELECT id, t, CAST(b AS text), d, n, at, CAST(span AS text), ok, CAST(tags AS text), CAST(m AS text) FROM mixed ORDER BY id";
    List<List<Object>> before = rows(connection, all);
    for (String with :
        List.of(
            "HEADER = true",
            "NULL = 'null' AND DELIMITER = ';' AND DECIMALSEP = ','",
            "DELIMITER = '\\t' AND ENCODING = 'UTF-16' AND SPREADSHEET = false")) {
      assertThat(update(connection, "COPY mixed TO 'mixed.csv' WITH OVERWRITE = true AND " + with))
          .isEqualTo(before.size());
      execute(connection, "DELETE FROM mixed");
      assertThat(update(connection, "COPY mixed FROM 'mixed.csv' WITH " + with))
          .isEqualTo(before.size());
      assertThat(rows(connection, all)).as(with).isEqualTo(before);
    }
  }

  @Test
  void exportsAQueryWithFormulasMarkedAsText() throws Exception {
    update(
        connection,
        "INSERT INTO people VALUES (2, '=A1', -5, NULL), (1, '', NULL, DATE '2000-01-31')");
    assertThat(
            update(
                connection,
                "COPY (SELECT * FROM people WHERE id IN (1, 2) ORDER BY id) TO 'query.csv' WITH HEADER = true"))
        .isEqualTo(2);
    assertThat(folder.resolve("query.csv"))
        .hasContent(
            """
        "id","full_name","pay","born"
        "1","",,"2000-01-31"
        "2","'=A1","-5.00",
        """);
    assertThat(fails("58030", () -> update(connection, "COPY people TO 'query.csv'")).getMessage())
        .contains("OVERWRITE");
    fails(
        "42000",
        () -> update(connection, "COPY (DELETE FROM people RETURNING id) TO 'deleted.csv'"));
    assertThat(people()).hasSize(2);
    assertThat(folder).isDirectoryNotContaining("glob:**{.tmp,deleted.csv}");
  }

  static Stream<Arguments> untidyFiles() {
    return Stream.of(
        Arguments.of("\uFEFF1,Zoë,1234.50,2000-01-31", ""),
        Arguments.of("\r\n1,Zoë, 1234.5 ,2000-01-31,,\r\n,,,\r\n\r\n", ""),
        Arguments.of(
            "Staff\n\nBorn , Full Name,ID,Pay,Notes,\r2000-01-31,Zoë,1.0,1234.5,x,\r",
            "WITH HEADER = true AND SKIPLINES = 1 AND SKIPCOLS = 'notes'"),
        Arguments.of(
            "1;Zoë;1.234,50;31.01.2000",
            "WITH DELIMITER = ';' AND DECIMALSEP = ',' AND THOUSANDSSEP = '.' AND DATEFORMAT = 'dd.MM.yyyy'"),
        Arguments.of("1, \"Zoë\" , 1234.5, 2000-01-31", "WITH TRIM = true"),
        Arguments.of("x\n1,Zoë,1234.5,2000-01-31\nTotal", "WITH SKIPROWS = 1 AND MAXROWS = 1"));
  }

  @ParameterizedTest
  @MethodSource("untidyFiles")
  void anUntidyFileGivesTheCleanRow(String content, String with) throws Exception {
    assertThat(load(content, with)).isEqualTo(1);
    assertThat(people())
        .containsExactly(
            row(1, "Zoë", new BigDecimal("1234.50"), java.sql.Date.valueOf("2000-01-31")));
  }

  static Stream<Arguments> badFiles() {
    String good = "1,\"two\nlines\",1,\n";
    return Stream.of(
        Arguments.of(good + "x,a,1,", "", "22018", "line 3: Column id"),
        Arguments.of(good + ",a,1,", "", "23502", "line 3: Column id is empty"),
        Arguments.of(good + "2,a,1.005,", "", "22003", "more than 2 decimal places"),
        Arguments.of(good + "2,a,\"1,5\",", "WITH THOUSANDSSEP = ','", "22018", "DECIMALSEP"),
        Arguments.of(good + "2,a,1,01/02/2024", "", "22007", "DATEFORMAT"),
        Arguments.of(
            good + "2,a,1,30/02/2024", "WITH DATEFORMAT = 'dd/MM/yyyy'", "22007", "line 3"),
        Arguments.of(good + "2," + "a".repeat(21) + ",1,", "", "22001", "line 3"),
        Arguments.of(good + "2,Doe, Jane,1,2000-01-01", "", "22000", "Expected 4 fields"),
        Arguments.of(
            good + "2,\"open,1,\n3,b,1,", "", "22000", "line 3: A quoted field is not closed"),
        Arguments.of(
            good + "2,\"" + "open\n".repeat(2_000_000), "", "54000", "line 3: A row is longer"),
        Arguments.of("1, a, 1, ", "", "22000", "TRIM = true"),
        Arguments.of("1;a;1;", "", "22000", "DELIMITER = ';'"),
        Arguments.of("1;a;1.250;", "WITH DELIMITER = ';'", "22018", "decimals or thousands"),
        Arguments.of("id,full_name,pay,born\n" + good, "", "22000", "HEADER = true"),
        Arguments.of("id,nickname\n1,a", "WITH HEADER = true", "42S22", "'nickname'"),
        Arguments.of(good, "WITH HEADERS = true", "42601", "HEADER"));
  }

  @ParameterizedTest(name = "{3}")
  @MethodSource("badFiles")
  void aBadFileNamesItsFaultAndImportsNothing(
      String content, String with, String state, String cause) throws Exception {
    assertThat(fails(state, () -> load(content, with)).getMessage()).contains(cause);
    assertThat(people()).isEmpty();
  }

  @Test
  void readsOtherEncodingsAndBackslashEscapesWhenTold() throws Exception {
    Files.write(
        folder.resolve("old.csv"), "1,\"Zoë \\\"Z\\\"\"".getBytes(StandardCharsets.ISO_8859_1));
    String copy = "COPY people (id, full_name) FROM 'old.csv' WITH ESCAPE = '\\'";
    assertThat(fails("22000", () -> update(connection, copy)).getMessage()).contains("ENCODING");
    update(connection, copy + " AND ENCODING = 'windows-1252'");
    assertThat(value(connection, "SELECT full_name FROM people")).isEqualTo("Zoë \"Z\"");
  }

  @Test
  void anImportThatKeptRowsNeverSaysThatNothingWasWritten() throws Exception {
    Files.write(
        folder.resolve("many.csv"),
        IntStream.rangeClosed(1, 1100).mapToObj(String::valueOf).toList());
    execute(connection, "CREATE TABLE many (id int PRIMARY KEY)");
    AccordDataSource source = new AccordDataSource(db.url("copyDirectory=" + folder));
    source.setEventListener(
        new AccordListener() {
          @Override
          public void onCopy(String table, long rows) {
            Thread.currentThread().interrupt();
          }
        });
    try (Connection interrupted = source.getConnection()) {
      try {
        assertThat(
                fails(
                        "58000",
                        () ->
                            update(interrupted, "COPY many FROM 'many.csv' WITH OVERWRITE = true"))
                    .getMessage())
            .contains("interrupted", "SKIPROWS = 1000");
      } finally {
        Thread.interrupted();
      }
    }
    assertThat(value(connection, "SELECT count(*) FROM many")).isEqualTo(1000L);
  }

  @Test
  void aDuplicateStopsTheImportAndSaysWhereToGoOn() throws Exception {
    Files.write(
        folder.resolve("numbers.csv"),
        IntStream.rangeClosed(1, 2500).mapToObj(String::valueOf).toList());
    update(connection, "INSERT INTO numbers VALUES (1700)");
    assertThat(
            fails("23505", () -> update(connection, "COPY numbers FROM 'numbers.csv'"))
                .getMessage())
        .contains("line 1700", "SKIPROWS = 1699");
    assertThat(rows(connection, "SELECT count(*), max(id) FROM numbers"))
        .containsExactly(row(1700L, 1700));

    List<Long> progress = new ArrayList<>();
    AccordDataSource source = new AccordDataSource(db.url("copyDirectory=" + folder));
    source.setEventListener(
        new AccordListener() {
          @Override
          public void onCopy(String table, long rows) {
            progress.add(rows);
          }
        });
    try (Connection watched = source.getConnection()) {
      assertThat(
              update(
                  watched,
                  "COPY numbers FROM 'numbers.csv' WITH SKIPROWS = 1200 AND OVERWRITE = true"))
          .isEqualTo(1300);
    }
    assertThat(progress).containsExactly(1000L, 300L);
    assertThat(value(connection, "SELECT count(*) FROM numbers")).isEqualTo(2500L);
  }

  @Test
  void inATransactionItIsOneStatement() throws Exception {
    connection.setAutoCommit(false);
    assertThat(load("1,a,,\n2,b,,", "")).isEqualTo(2);
    assertThat(fails("23505", () -> load("3,c,,\n2,d,,", "")).getMessage())
        .contains("line 2")
        .doesNotContain("SKIPROWS");
    assertThat(column(connection, "SELECT full_name FROM people ORDER BY id"))
        .containsExactly("a", "b");
    connection.rollback();
    assertThat(people()).isEmpty();
  }

  @Test
  void touchesOnlyItsFolder() throws Exception {
    Path outside = Files.writeString(root.resolve("outside.csv"), "1,a,,");
    Files.createSymbolicLink(folder.resolve("link.csv"), outside);
    Files.createSymbolicLink(folder.resolve("up"), root);
    for (String name :
        List.of(
            "../outside.csv", "../absent.csv", outside.toString(), "link.csv", "up/outside.csv")) {
      fails("42501", () -> update(connection, "COPY people FROM '" + name + "'"));
    }
    for (String name : List.of("../outside.csv", "up/outside.csv")) {
      fails(
          "42501", () -> update(connection, "COPY people TO '" + name + "' WITH OVERWRITE = true"));
    }
    update(connection, "COPY people TO 'link.csv' WITH OVERWRITE = true");
    assertThat(outside).hasContent("1,a,,");
    assertThat(
            fails("58030", () -> update(connection, "COPY people FROM 'absent.csv'")).getMessage())
        .contains("no such file");
    try (Connection plain = db.connect()) {
      assertThat(fails("42000", () -> update(plain, "COPY people TO 'out.csv'")).getMessage())
          .contains("copyDirectory");
    }
  }
}
