package dev.accordjdbc.conformance.types;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.Writer;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JDBC's getters and setters across types. */
class ConversionTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final AtomicInteger IDS = new AtomicInteger();
  private static Connection connection;

  private interface Setter {
    void set(PreparedStatement statement) throws Exception;
  }

  @BeforeAll
  static void createTable() throws SQLException {
    connection = db.connect();
    execute(
        connection,
        Samples.CREATE_TYPE,
        """
        CREATE TABLE mixed (id int PRIMARY KEY, n bigint, tiny tinyint, money numeric(5, 2), r float, flag boolean,
          txt text, code varchar(3), bytes blob, d date, t time, ts timestamp, span duration,
          moments list<timestamp>, embedding vector<float, 2>, doc frozen<attachment>)
        """);
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  /** A result that stands on the column's value, after the setter has stored it. */
  private static ResultSet stored(String column, Setter setter) throws Exception {
    int id = IDS.incrementAndGet();
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO mixed (" + column + ", id) VALUES (?, " + id + ")")) {
      setter.set(insert);
      insert.executeUpdate();
    }
    ResultSet result =
        connection
            .createStatement()
            .executeQuery("SELECT " + column + " FROM mixed WHERE id = " + id);
    assertThat(result.next()).isTrue();
    return result;
  }

  private static ResultSet holding(String column, Object value) throws Exception {
    return stored(column, statement -> statement.setObject(1, value));
  }

  @Test
  void numbersConvertUnlessSomethingWouldBeLost() throws Exception {
    ResultSet big = holding("n", 1L << 40);
    assertThat(big.getBigDecimal(1)).isEqualTo(new BigDecimal("1099511627776"));
    assertThat(big.getDouble(1)).isEqualTo(0x1p40);
    fails("22003", () -> big.getInt(1));
    assertThat(holding("money", 7).getInt(1)).isEqualTo(7);
    fails("22003", () -> holding("money", 7.5).getLong(1));
    fails("22003", () -> holding("tiny", 128));
    fails("22003", () -> holding("n", 1.5));
    assertThat(holding("tiny", "-128").getObject(1)).isEqualTo(-128);
    assertThat(holding("r", 0.1f).getDouble(1)).isEqualTo(0.1);
    assertThat(holding("txt", " 42 ").getShort(1)).isEqualTo((short) 42);
    fails("22018", () -> holding("txt", "4x").getInt(1));
    assertThat(holding("flag", 1).getInt(1)).isEqualTo(1);
    assertThat(holding("n", 0).getBoolean(1)).isFalse();
    fails("22018", () -> holding("flag", 2));
  }

  @Test
  void declaredSizesHold() throws Exception {
    assertThat(holding("money", new BigDecimal("1.005")).getString(1)).isEqualTo("1.01");
    assertThat(fails("22003", () -> holding("money", new BigDecimal("999.995"))).getMessage())
        .contains("money");
    assertThat(holding("code", "😀😀😀  ").getString(1)).isEqualTo("😀😀😀");
    fails("22001", () -> holding("code", "abcd"));
  }

  @Test
  void textThatUtf8CannotHoldIsRefused() {
    fails("22021", () -> holding("txt", "half \uD83D"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"America/Los_Angeles", "Pacific/Auckland"})
  void legacyDatesMeanWhatTheLocalCalendarShows(String zone) throws Exception {
    try (Defaults ignored = Defaults.of(zone, "th-TH-u-ca-buddhist")) {
      Date day = Date.valueOf("2017-07-03");
      ResultSet date = holding("d", day);
      assertThat(date.getString(1)).isEqualTo("2017-07-03");
      assertThat(date.getDate(1)).isEqualTo(day);
      assertThat(date.getTimestamp(1)).isEqualTo(Timestamp.valueOf("2017-07-03 00:00:00"));
      assertThat(holding("ts", day).getDate(1)).isEqualTo(day);
      assertThat(holding("d", Date.valueOf("1000-01-01")).getString(1)).isEqualTo("1000-01-01");
      for (String time : List.of("00:30:00", "23:30:00")) {
        Timestamp local = Timestamp.valueOf("2017-07-03 " + time);
        assertThat(holding("d", local).getString(1)).isEqualTo("2017-07-03");
        ResultSet timestamp = holding("ts", local);
        assertThat(timestamp.getObject(1)).isEqualTo(local);
        assertThat(timestamp.getObject(1, Instant.class)).isEqualTo(local.toInstant());
        assertThat(timestamp.getDate(1)).isEqualTo(day);
        assertThat(timestamp.getTime(1)).isEqualTo(Time.valueOf(time));
      }
    }
  }

  @Test
  void aCalendarSuppliesTheZoneOfDatesAndTimes() throws Exception {
    Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"), Locale.ROOT);
    long millis = Instant.parse("2020-01-01T20:00:00Z").toEpochMilli();
    ResultSet date = stored("d", statement -> statement.setDate(1, new Date(millis), tokyo));
    assertThat(date.getString(1)).isEqualTo("2020-01-02");
    assertThat(date.getDate(1, tokyo))
        .isEqualTo(new Date(Instant.parse("2020-01-01T15:00:00Z").toEpochMilli()));
    assertThat(stored("t", statement -> statement.setTime(1, new Time(millis), tokyo)).getString(1))
        .isEqualTo("05:00:00");
    ResultSet timestamp =
        stored("ts", statement -> statement.setTimestamp(1, new Timestamp(millis), tokyo));
    assertThat(timestamp.getString(1)).isEqualTo("2020-01-01 20:00:00Z");
    assertThat(timestamp.getTimestamp(1, tokyo)).isEqualTo(new Timestamp(millis));
  }

  @Test
  void timesKeepAsMuchAsEachClassHolds() throws Exception {
    LocalTime last = LocalTime.parse("23:59:59.999999999");
    ResultSet time = holding("t", last);
    assertThat(time.getObject(1, LocalTime.class)).isEqualTo(last);
    assertThat(holding("t", time.getTime(1)).getString(1)).isEqualTo("23:59:59.999");
    fails("22008", () -> holding("d", LocalDate.of(1582, 10, 10)).getDate(1));
  }

  @Test
  void aTimestampFinerThanMillisecondsStillFindsTheRowThatItWrote() throws Exception {
    Instant fine = Instant.parse("2024-01-31T13:45:30.123999Z");
    assertThat(holding("ts", fine).getString(1)).isEqualTo("2024-01-31 13:45:30.123Z");
    assertThat(rows(connection, "SELECT 1 FROM mixed WHERE id = ? AND ts = ?", IDS.get(), fine))
        .hasSize(1);
  }

  @Test
  void durationsConvertWhereTheyFit() throws Exception {
    ResultSet months = holding("span", Period.of(1, 2, 3));
    assertThat(months.getString(1)).isEqualTo("1y2mo3d");
    assertThat(months.getObject(1, Period.class)).isEqualTo(Period.of(1, 2, 3));
    fails("22018", () -> months.getObject(1, Duration.class));
    fails("22003", () -> holding("span", Period.of(0, 1, -1)));
  }

  @Test
  void streamsAreReadToTheirStatedLength() throws Exception {
    byte[] bytes = {1, 2, (byte) 200};
    assertThat(
            stored("bytes", s -> s.setBinaryStream(1, new ByteArrayInputStream(bytes), 2))
                .getBinaryStream(1))
        .hasBinaryContent(new byte[] {1, 2});
    assertThat(
            stored("txt", s -> s.setCharacterStream(1, new StringReader("héllo"), 2)).getString(1))
        .isEqualTo("hé");
    fails(
        "22000",
        () -> stored("bytes", s -> s.setBinaryStream(1, new ByteArrayInputStream(bytes), 4)));
    fails("22021", () -> stored("txt", s -> s.setAsciiStream(1, new ByteArrayInputStream(bytes))));
    fails(
        "54000",
        () ->
            stored("bytes", s -> s.setBinaryStream(1, new ByteArrayInputStream(bytes), 1L << 40)));
  }

  @Test
  void lobsCanBeBuiltReadAndFreed() throws Exception {
    Blob blob = connection.createBlob();
    try (OutputStream out = blob.setBinaryStream(1)) {
      out.write(new byte[] {1, 2, 3, 4});
    }
    blob.setBytes(4, new byte[] {5, 6, 7});
    blob.truncate(5);
    Blob read = stored("bytes", statement -> statement.setBlob(1, blob)).getBlob(1);
    assertThat(read.getBytes(2, 99)).containsExactly(2, 3, 5, 6);
    assertThat(read.position(new byte[] {5, 6}, 1)).isEqualTo(4);
    fails("22023", () -> read.getBytes(0, 1));
    read.free();
    fails("HY010", read::length);

    Clob clob = connection.createClob();
    try (Writer out = clob.setCharacterStream(1)) {
      out.write("one two");
    }
    clob.setString(5, "three");
    assertThat(
            stored("txt", statement -> statement.setClob(1, clob)).getClob(1).getSubString(3, 99))
        .isEqualTo("e three");
  }

  @Test
  void aBoundValueDoesNotFollowItsObject() throws Exception {
    byte[] bytes = {1};
    ResultSet result =
        stored(
            "bytes",
            statement -> {
              statement.setBytes(1, bytes);
              bytes[0] = 2;
            });
    result.getBytes(1)[0] = 3;
    assertThat(result.getBytes(1)).containsExactly(1);
  }

  @Test
  void collectionsAreArraysAndJavaCollections() throws Exception {
    Timestamp first = new Timestamp(1000);
    Timestamp second = new Timestamp(2000);
    ResultSet result =
        holding("moments", connection.createArrayOf("timestamp", new Object[] {first, second}));
    assertThat(result.getString(1)).isEqualTo("['1970-01-01 00:00:01Z', '1970-01-01 00:00:02Z']");
    assertThat(result.getObject(1)).isEqualTo(List.of(first.toInstant(), second.toInstant()));
    java.sql.Array array = result.getArray(1);
    assertThat(array.getBaseType()).isEqualTo(Types.TIMESTAMP);
    assertThat((Timestamp[]) array.getArray()).containsExactly(first, second);
    assertThat(rows(array.getResultSet(2, 1))).containsExactly(row(2, second));
    assertThat(holding("embedding", new float[] {0.5f, 2}).getObject(1, float[].class))
        .containsExactly(0.5f, 2);
    fails("22000", () -> holding("embedding", new float[3]));
    fails("22000", () -> holding("moments", Arrays.asList(first, null)));
  }

  @Test
  void userDefinedValuesAreStructsAndMaps() throws Exception {
    UUID id = new UUID(1, 2);
    ResultSet result =
        holding("doc", connection.createStruct("attachment", new Object[] {id, null}));
    Struct struct = (Struct) result.getObject(1);
    assertThat(struct.getSQLTypeName()).isEqualTo(db.keyspace() + ".attachment");
    assertThat(struct.getAttributes()).containsExactly(id, null);
    assertThat(result.getString(1)).isEqualTo("{\"FileId\": " + id + ", seen: NULL}");
    assertThat(holding("doc", Map.of("FileId", id)).getObject(1)).isEqualTo(struct);
    assertThat(fails("22000", () -> holding("doc", Map.of("size", 1))).getMessage())
        .contains("FileId");
  }

  @Test
  void objectsThatNoTypeHoldsAreRefusedByName() {
    assertThat(fails("22018", () -> holding("txt", new Random(1))).getMessage())
        .contains("java.util.Random");
    List<Object> loop = new ArrayList<>();
    loop.add(new Object[] {loop});
    fails("54000", () -> holding("moments", loop));
  }
}
