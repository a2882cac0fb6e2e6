package dev.accordjdbc.conformance.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Seeded values of every Cassandra type, as an application holds them and as text. */
final class Samples {
  static final String CREATE_TYPE =
      "CREATE TYPE attachment (\"FileId\" uuid, seen frozen<list<timestamp>>)";

  static final List<String> TYPES =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "varint",
          "decimal",
          "float",
          "double",
          "ascii",
          "text",
          "blob",
          "uuid",
          "timeuuid",
          "date",
          "time",
          "timestamp",
          "duration",
          "inet",
          "list<timestamp>",
          "list<duration>",
          "set<text>",
          "set<uuid>",
          "frozen<set<blob>>",
          "map<date, decimal>",
          "map<text, frozen<list<double>>>",
          "tuple<int, text>",
          "attachment",
          "list<frozen<attachment>>",
          "vector<float, 3>",
          "vector<text, 2>",
          "vector<smallint, 2>");

  private static final List<String> PIECES =
      List.of("a", "I", "ı", "'", "\"", " ", ",", "?", ";", "}", "\n", "\uFFFD", "😀");

  /** A value, and the text that a person would type for it inside a collection. */
  private record Sample(Object value, String literal) {
    static Sample bare(Object value) {
      return new Sample(value, String.valueOf(value));
    }

    static Sample quoted(Object value, String text) {
      return new Sample(value, "'" + text.replace("'", "''") + "'");
    }

    static Sample quoted(Object value) {
      return quoted(value, value.toString());
    }
  }

  private final Random random;

  Samples(long seed) {
    random = new Random(seed);
  }

  /** A value that equals what {@link #read} gives for it. */
  Object value(String type) {
    return sample(type).value();
  }

  String text(String type) {
    String literal = sample(type).literal();
    return literal.startsWith("'")
        ? literal.substring(1, literal.length() - 1).replace("''", "'")
        : literal;
  }

  /** The column in the form that {@link #value} uses for its type. */
  static Object read(ResultSet result, int column, Object like) throws SQLException {
    Class<?> type =
        Stream.of(List.class, Set.class, Map.class, ByteBuffer.class, InetAddress.class)
            .<Class<?>>map(known -> known)
            .filter(known -> known.isInstance(like))
            .findFirst()
            .orElse(like.getClass());
    return plain(result.getObject(column, type));
  }

  private static Object plain(Object value) {
    if (value instanceof Struct struct) {
      try {
        Object[] attributes = struct.getAttributes();
        return attachment(attributes[0], attributes[1]);
      } catch (SQLException e) {
        throw new AssertionError(e);
      }
    }
    return value instanceof List<?> list ? list.stream().map(Samples::plain).toList() : value;
  }

  private static Map<String, Object> attachment(Object id, Object seen) {
    Map<String, Object> fields = new HashMap<>();
    fields.put("FileId", id);
    fields.put("seen", seen);
    return fields;
  }

  private Sample sample(String type) {
    return switch (type) {
      case "boolean" -> Sample.bare(random.nextBoolean());
      case "tinyint" -> Sample.bare((byte) whole());
      case "smallint" -> Sample.bare((short) whole());
      case "int" -> Sample.bare((int) whole());
      case "bigint" -> Sample.bare(whole());
      case "varint" -> Sample.bare(BigInteger.valueOf(whole()).pow(3));
      case "decimal" -> Sample.bare(BigDecimal.valueOf(whole() * 10, random.nextInt(4)));
      case "float" -> Sample.bare((float) real());
      case "double" -> Sample.bare(real());
      case "ascii" -> Sample.quoted(string().replaceAll("\\P{ASCII}", ""));
      case "text" -> Sample.quoted(string());
      case "blob" -> {
        byte[] bytes = string().getBytes(UTF_8);
        yield new Sample(ByteBuffer.wrap(bytes), "0x" + HexFormat.of().formatHex(bytes));
      }
      case "uuid" ->
          Sample.bare(
              random.nextBoolean() ? new UUID(random.nextLong(), whole()) : value("timeuuid"));
      case "timeuuid" ->
          Sample.bare(
              new UUID(
                  (whole() & ~0xF000L) | 0x1000, random.nextLong() << (8 * random.nextInt(8))));
      case "date" -> Sample.quoted(LocalDate.ofEpochDay(whole() % Integer.MAX_VALUE));
      case "time" -> Sample.quoted(LocalTime.MIDNIGHT.plusNanos(whole()));
      case "timestamp" -> Sample.quoted(Instant.ofEpochMilli(whole()));
      case "duration" -> Sample.bare(Duration.ofNanos(whole()));
      case "inet" -> address();
      default -> composite(type);
    };
  }

  private Sample composite(String type) {
    return switch (type) {
      case "list<timestamp>" -> list("timestamp", 1 + random.nextInt(3));
      case "list<duration>" ->
          Sample.bare(
              List.of(
                  com.datastax.oss.driver.api.core.data.CqlDuration.newInstance(
                      random.nextInt(99), 1, random.nextInt(99))));
      case "list<frozen<attachment>>" -> list("attachment", 1 + random.nextInt(2));
      case "set<text>" -> set("text", 1 + random.nextInt(3));
      case "set<uuid>" -> set("uuid", 1 + random.nextInt(3));
      case "frozen<set<blob>>" -> set("blob", random.nextInt(3));
      case "map<date, decimal>" -> entry(sample("date"), sample("decimal"));
      case "map<text, frozen<list<double>>>" ->
          entry(sample("text"), list("double", random.nextInt(3)));
      case "vector<float, 3>" -> list("float", 3);
      case "vector<text, 2>" -> list("text", 2);
      case "vector<smallint, 2>" -> list("smallint", 2);
      case "tuple<int, text>" -> {
        Sample first = orNull(sample("int"));
        Sample second = orNull(sample("text"));
        yield new Sample(
            Arrays.asList(first.value(), second.value()),
            "(" + first.literal() + ", " + second.literal() + ")");
      }
      case "attachment" -> {
        Sample id = sample("uuid");
        Sample seen = orNull(list("timestamp", random.nextInt(2)));
        yield new Sample(
            attachment(id.value(), seen.value()),
            "{\"FileId\": " + id.literal() + ", seen: " + seen.literal() + "}");
      }
      default -> throw new IllegalArgumentException(type);
    };
  }

  private Sample list(String element, int size) {
    List<Sample> parts = Stream.generate(() -> sample(element)).limit(size).toList();
    return new Sample(
        parts.stream().map(Sample::value).toList(),
        parts.stream().map(Sample::literal).collect(joining(", ", "[", "]")));
  }

  private Sample set(String element, int size) {
    Sample list = list(element, size);
    return new Sample(
        new HashSet<>((List<?>) list.value()),
        "{" + list.literal().substring(1, list.literal().length() - 1) + "}");
  }

  private static Sample entry(Sample key, Sample value) {
    return new Sample(
        Map.of(key.value(), value.value()), "{" + key.literal() + ": " + value.literal() + "}");
  }

  private Sample orNull(Sample sample) {
    return random.nextInt(3) == 0 ? Sample.bare(null) : sample;
  }

  private Sample address() {
    byte[] bytes = new byte[random.nextBoolean() ? 4 : 16];
    random.nextBytes(bytes);
    try {
      InetAddress address = InetAddress.getByAddress(bytes);
      return Sample.quoted(address, address.getHostAddress());
    } catch (UnknownHostException e) {
      throw new AssertionError(e);
    }
  }

  private long whole() {
    return switch (random.nextInt(4)) {
      case 0 -> random.nextBoolean() ? Long.MAX_VALUE : -Long.MAX_VALUE;
      case 1 -> random.nextInt(5) - 2;
      default -> random.nextLong() >> random.nextInt(64);
    };
  }

  private double real() {
    double[] odd = {
      0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE
    };
    return random.nextBoolean() ? odd[random.nextInt(odd.length)] : whole() / 10.0;
  }

  private String string() {
    return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
        .limit(random.nextInt(5))
        .collect(joining());
  }
}
