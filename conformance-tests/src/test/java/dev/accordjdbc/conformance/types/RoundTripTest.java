package dev.accordjdbc.conformance.types;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every type, nested ones too, comes back as it went in, whatever the JVM's zone and locale. */
class RoundTripTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  private static final int ROWS = 8;
  private static final AtomicInteger IDS = new AtomicInteger();

  @BeforeAll
  static void createTables() throws SQLException {
    for (CassandraExtension db : List.of(accord, lwt)) {
      try (Connection connection = db.connect()) {
        List<String> types = types(connection);
        String columns =
            IntStream.range(0, types.size())
                .mapToObj(i -> "c" + i + " " + types.get(i))
                .collect(joining(", "));
        execute(
            connection,
            Samples.CREATE_TYPE,
            "CREATE TABLE every_type (id int PRIMARY KEY, " + columns + ")");
      }
    }
  }

  /** Vectors came with Cassandra 5. */
  private static List<String> types(Connection connection) throws SQLException {
    boolean vectors = connection.getMetaData().getDatabaseMajorVersion() >= 5;
    return Samples.TYPES.stream().filter(type -> vectors || !type.startsWith("vector")).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "true, UTC, en-US",
    "true, America/Los_Angeles, tr-TR",
    "true, Pacific/Kiritimati, th-TH-u-ca-buddhist-nu-thai",
    "false, Asia/Kathmandu, tr-TR",
    "false, America/Sao_Paulo, ar-EG"
  })
  void valuesAndTheirTextSurvive(boolean onAccord, String zone, String locale) throws SQLException {
    try (Defaults ignored = Defaults.of(zone, locale);
        Connection connection = (onAccord ? accord : lwt).connect()) {
      Samples samples = new Samples(zone.hashCode());
      List<String> types = types(connection);
      for (int i = 0; i < ROWS; i++) {
        List<Object> values = types.stream().map(samples::value).toList();
        int id = insert(connection, values);
        assertStored(connection, id, values);
        assertStored(connection, insert(connection, texts(connection, id)), values);

        // The commit has to find every value that was read unchanged, and then write new ones.
        List<Object> next = types.stream().map(samples::value).toList();
        connection.setAutoCommit(false);
        assertStored(connection, id, values);
        String assignments =
            IntStream.range(0, next.size()).mapToObj(c -> "c" + c + " = ?").collect(joining(", "));
        assertThat(
                update(
                    connection,
                    "UPDATE every_type SET " + assignments + " WHERE id = " + id,
                    next.toArray()))
            .isEqualTo(1);
        assertStored(connection, id, next);
        List<Object> pending = texts(connection, id);
        connection.commit();
        connection.setAutoCommit(true);
        assertStored(connection, id, next);
        assertThat(texts(connection, id)).isEqualTo(pending);
      }
    }
  }

  @Test
  void getObjectGivesTheClassThatMetadataNamesAndBindsBack() throws Exception {
    try (Connection connection = accord.connect()) {
      Samples samples = new Samples(1);
      List<Object> values =
          types(connection).stream()
              // java.sql.Time has no nanoseconds, and java.sql.Date no years in the millions.
              .map(
                  type ->
                      type.equals("time")
                          ? LocalTime.NOON
                          : type.equals("date") ? LocalDate.of(1, 1, 1) : samples.value(type))
              .toList();
      List<Object> objects = new ArrayList<>();
      try (Statement statement = connection.createStatement();
          ResultSet result =
              statement.executeQuery(select(values.size(), insert(connection, values)))) {
        assertThat(result.next()).isTrue();
        for (int i = 1; i <= values.size(); i++) {
          objects.add(result.getObject(i));
          assertThat(result.getObject(i))
              .isInstanceOf(Class.forName(result.getMetaData().getColumnClassName(i)));
        }
      }
      assertStored(connection, insert(connection, objects), values);
    }
  }

  @Test
  void everyValueFindsItsOwnRow() throws SQLException {
    try (Connection connection = accord.connect()) {
      List<String> types = types(connection);
      List<Object> values = types.stream().map(new Samples(2)::value).toList();
      int id = insert(connection, values);
      for (int i = 0; i < values.size(); i++) {
        assertThat(
                column(
                    connection,
                    "SELECT t.id FROM every_type t WHERE t.id = ? AND t.c" + i + " = ?",
                    id,
                    values.get(i)))
            .as(types.get(i))
            .containsExactly(id);
      }
    }
  }

  @Test
  void anEmptyCollectionIsNullBeforeTheCommitAsItIsAfter() throws SQLException {
    String column = "c" + Samples.TYPES.indexOf("set<text>");
    int id = IDS.incrementAndGet();
    try (Connection connection = begin(accord.url())) {
      update(connection, "INSERT INTO every_type (id, " + column + ") VALUES (?, ?)", id, Set.of());
      assertThat(value(connection, "SELECT " + column + " FROM every_type WHERE id = ?", id))
          .isNull();
      connection.commit();
      assertThat(value(connection, "SELECT " + column + " FROM every_type WHERE id = ?", id))
          .isNull();
    }
  }

  private static int insert(Connection connection, List<Object> values) throws SQLException {
    int id = IDS.incrementAndGet();
    update(
        connection,
        "INSERT INTO every_type (id, "
            + columns(values.size())
            + ") VALUES ("
            + id
            + ", ?".repeat(values.size())
            + ")",
        values.toArray());
    return id;
  }

  private static void assertStored(Connection connection, int id, List<Object> values)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(select(values.size(), id))) {
      assertThat(result.next()).isTrue();
      for (int i = 0; i < values.size(); i++) {
        assertThat(Samples.read(result, i + 1, values.get(i)))
            .as(Samples.TYPES.get(i))
            .isEqualTo(values.get(i));
      }
    }
  }

  private static List<Object> texts(Connection connection, int id) throws SQLException {
    int count = types(connection).size();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(select(count, id))) {
      assertThat(result.next()).isTrue();
      List<Object> texts = new ArrayList<>();
      for (int i = 1; i <= count; i++) {
        texts.add(result.getString(i));
      }
      return texts;
    }
  }

  private static String select(int count, int id) {
    return "SELECT " + columns(count) + " FROM every_type WHERE id = " + id;
  }

  private static String columns(int count) {
    return IntStream.range(0, count).mapToObj(i -> "c" + i).collect(joining(", "));
  }
}
