package dev.accordjdbc.conformance.connect;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.connect.Extensions.Money;
import dev.accordjdbc.conformance.connect.Extensions.Place;
import dev.accordjdbc.testkit.CassandraExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CustomCodecsTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final AtomicInteger KEYS = new AtomicInteger();
  private static final String PREFIX = Extensions.class.getName() + "$";
  private static final Money PRICE = new Money(150);

  @TempDir static Path folder;
  private static Connection connection;

  @BeforeAll
  static void connect() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("driver.conf"),
            "datastax-java-driver.accord-jdbc.custom-codecs = [\"#Cents\", \"#Label\", \"#EpochSeconds\", \"#Places\"]"
                .replace("#", PREFIX));
    connection = DriverManager.getConnection(db.url("configFile=" + file));
    execute(
        connection,
        "create type place (city text, zip int)",
        "create type town (zip int, city text)",
        "create table t (k bigint primary key, cents bigint, small int, label text, amount decimal, at timestamp, history list<bigint>,"
            + " labels map<bigint, text>, home place, other town)");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  private static <T> T read(String query, int key, Class<T> type) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.setObject(1, new Money(key));
      try (ResultSet rows = statement.executeQuery()) {
        assertThat(rows.next()).isTrue();
        return rows.getObject(1, type);
      }
    }
  }

  private static <T> T cell(String column, int key, Class<T> type) throws SQLException {
    return read("select " + column + " from t where k = ?", key, type);
  }

  @ParameterizedTest
  @CsvSource({"true, ''", "false, ''", "true, using ttl 1000", "false, if not exists"})
  void objectsGoBothWaysInSqlAndCql(boolean autoCommit, String clause) throws SQLException {
    int key = KEYS.incrementAndGet();
    Place home = new Place("Oslo", 150);
    connection.setAutoCommit(autoCommit);
    update(
        connection,
        "insert into t (k, cents, small, label, history, labels, home) values (?, ?, ?, ?, ?, ?, ?) "
            + clause,
        new Money(key),
        PRICE,
        PRICE,
        PRICE,
        List.of(PRICE, new Money(2)),
        Map.of(PRICE, PRICE),
        home);
    for (int pass = 0; pass < 2; pass++) {
      for (String column : List.of("cents", "small", "label")) {
        assertThat(cell(column, key, Money.class)).isEqualTo(PRICE);
      }
      assertThat(cell("history", key, Money[].class)).containsExactly(PRICE, new Money(2));
      assertThat(cell("home", key, Place.class)).isEqualTo(home);
      assertThat(
              rows(
                  connection,
                  "select cents, small, label, labels from t where k = ? and cents = ?",
                  key,
                  PRICE))
          .containsExactly(row(150L, 150, "150c", Map.of(150L, "150c")));
      connection.setAutoCommit(true);
    }
    assertThat(read("select label, ttl(label) from t where k = ?", key, Money.class))
        .isEqualTo(PRICE);
    assertThat(cell("other", key, Place.class)).isNull();
  }

  @Test
  void aClassOfTheJdkUsesACodecOnlyForItsType() throws SQLException {
    int key = KEYS.incrementAndGet();
    Instant moment = Instant.ofEpochSecond(86_400);
    update(connection, "insert into t (k, cents, at) values (?, ?, ?)", key, moment, moment);
    assertThat(cell("cents", key, Long.class)).isEqualTo(86_400);
    assertThat(cell("cents", key, Instant.class)).isEqualTo(moment);
    assertThat(cell("at", key, Instant.class)).isEqualTo(moment);
  }

  @Test
  void aCodecIsNeverUsedForAnotherType() throws SQLException {
    int key = KEYS.incrementAndGet();
    update(connection, "insert into t (k, amount, label) values (?, 1.50, 'free')", key);
    assertThat(
            fails(
                    "22018",
                    () -> update(connection, "update t set amount = ? where k = ?", PRICE, key))
                .getMessage())
        .contains("Money and decimal, only bigint and text");
    fails("22018", () -> cell("amount", key, Money.class));
    fails(
        "22018",
        () -> update(connection, "update t set other = ? where k = ?", new Place("Oslo", 1), key));
    fails(
        "22003",
        () -> update(connection, "update t set small = ? where k = ?", new Money(1L << 32), key));
    assertThat(fails("22000", () -> cell("label", key, Money.class)).getMessage())
        .contains("Label failed");
  }

  @Test
  void aValueThatACodecRejectsLeavesTheParameterUnset() throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement("upsert into t (k, cents) values (0, ?)")) {
      statement.setObject(1, PRICE, Types.BIGINT);
      assertThat(statement.executeUpdate()).isEqualTo(1);
      assertThat(
              fails("22000", () -> statement.setObject(1, new Money(Long.MAX_VALUE))).getMessage())
          .contains("too much money");
      fails("07001", statement::executeUpdate);
    }
  }

  @Test
  void ingsOptionWorksAndCodecsStayWithTheirConnection() throws SQLException {
    try (Connection own = DriverManager.getConnection(db.url("customcodecs=" + PREFIX + "Cents"));
        Connection plain = db.connect()) {
      assertThat(value(own, "select ?", PRICE)).isEqualTo(150L);
      assertThat(fails("22018", () -> value(plain, "select ?", PRICE)).getMessage())
          .contains("customCodecs");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Missing, not on the class path",
    "NoCodec, does not implement TypeCodec",
    "NeedsArgument, constructor that takes nothing",
    "Broken, no exchange rates"
  })
  void anUnfitClassIsRefusedOnConnecting(String name, String cause) {
    assertThat(
            fails(
                    "08001",
                    () -> DriverManager.getConnection(db.url("customCodecs=" + PREFIX + name)))
                .getMessage())
        .contains(PREFIX + name, cause);
    assertThat(System.getProperty(Extensions.NoCodec.TRACE)).isNull();
  }

  @Test
  void aMissingAuthProviderIsNamed() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("auth.conf"),
            "datastax-java-driver.advanced.auth-provider.class = com.example.Gone");
    assertThat(
            fails("08001", () -> DriverManager.getConnection(db.url("configFile=" + file)))
                .getMessage())
        .contains("com.example.Gone", "class path");
  }
}
