package dev.accordjdbc.internal.dialect.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Seeded types and values, rich in edge cases. */
final class RandomValues {
  private static final List<Kind> SCALARS = List.copyOf(EnumSet.range(Kind.BOOLEAN, Kind.INET));
  private static final List<String> PIECES =
      List.of(
          "a", "B", "'", "\"", " ", ",", ":", "}", "]", "null", "\n", "İ", "\uFFFD", "😀", "\\");

  private final Random random;

  RandomValues(long seed) {
    random = new Random(seed);
  }

  DataType type(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(9)) {
      case 1 -> DataType.of(Kind.LIST, type(depth - 1).freeze());
      case 2 -> DataType.of(Kind.SET, type(depth - 1).freeze());
      case 3 -> DataType.of(Kind.MAP, type(depth - 1).freeze(), type(depth - 1).freeze());
      case 4 -> DataType.of(Kind.TUPLE, type(depth - 1).freeze(), type(depth - 1).freeze());
      case 5 -> DataType.vector(type(depth - 1).freeze(), 2);
      case 6 ->
          DataType.userDefined(
              "ks",
              "pair",
              List.of("left", "Odd: \"name\""),
              List.of(type(depth - 1).freeze(), type(depth - 1).freeze()));
      default -> DataType.of(pick(SCALARS));
    };
  }

  Object number() {
    return value(DataType.of(pick(SCALARS.stream().filter(Kind::isNumber).toList())));
  }

  Object value(DataType type) {
    List<DataType> parts = type.arguments();
    Object value =
        switch (type.kind()) {
          case BOOLEAN -> random.nextBoolean();
          case TINYINT -> (byte) whole();
          case SMALLINT -> (short) whole();
          case INT -> (int) whole();
          case BIGINT, COUNTER -> whole();
          case VARINT -> BigInteger.valueOf(whole()).pow(1 + random.nextInt(2));
          case DECIMAL -> BigDecimal.valueOf(whole(), random.nextInt(3));
          case FLOAT -> (float) real();
          case DOUBLE -> real();
          case ASCII -> text().replaceAll("\\P{ASCII}", "");
          case TEXT -> text();
          case BLOB -> ByteBuffer.wrap(text().getBytes(UTF_8));
          case UUID -> new UUID(whole(), whole());
          case TIMEUUID -> new UUID((whole() & ~0xF000L) | 0x1000, whole());
          case DATE -> LocalDate.ofEpochDay(whole() % Integer.MAX_VALUE);
          case TIME -> LocalTime.MIDNIGHT.plusNanos(whole());
          case TIMESTAMP -> Instant.ofEpochMilli(whole());
          case DURATION -> new Interval((int) whole(), (int) whole(), whole());
          case INET ->
              random.nextBoolean()
                  ? "10.0.0." + random.nextInt(256)
                  : "fe80::" + random.nextInt(9999);
          case LIST, SET ->
              Stream.generate(() -> value(parts.get(0))).limit(random.nextInt(4)).toList();
          case VECTOR -> List.of(value(parts.get(0)), value(parts.get(0)));
          case MAP ->
              random.nextBoolean() ? Map.of() : Map.of(value(parts.get(0)), value(parts.get(1)));
          default ->
              Fields.of(
                  parts.stream()
                      .map(part -> random.nextInt(4) == 0 ? null : value(part))
                      .toArray());
        };
    return Conversions.convert(value, type);
  }

  private long whole() {
    return switch (random.nextInt(4)) {
      case 0 ->
          pick(
              List.of(
                  Long.MIN_VALUE,
                  Long.MAX_VALUE,
                  1L << 53,
                  (1L << 53) + 1,
                  1L << 24,
                  (1L << 24) + 1,
                  1L << 31));
      case 1 -> random.nextLong() >> random.nextInt(64);
      default -> random.nextInt(21) - 10;
    };
  }

  private double real() {
    return switch (random.nextInt(4)) {
      case 0 ->
          pick(
              List.of(
                  -0.0,
                  Double.NaN,
                  Double.POSITIVE_INFINITY,
                  Double.NEGATIVE_INFINITY,
                  Double.MIN_VALUE,
                  Double.MAX_VALUE,
                  Double.parseDouble("2e23")));
      case 1 -> (double) whole();
      default -> whole() / 10.0;
    };
  }

  private String text() {
    return Stream.generate(() -> pick(PIECES)).limit(random.nextInt(4)).collect(joining());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
