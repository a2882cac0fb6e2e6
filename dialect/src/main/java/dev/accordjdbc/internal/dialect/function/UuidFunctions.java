package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BIGINT;
import static dev.accordjdbc.internal.dialect.type.DataType.DATE;
import static dev.accordjdbc.internal.dialect.type.DataType.TIMESTAMP;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.function.ScalarFunction.Trait;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Functions that make uuids, and CQL's functions between timeuuids and timestamps. */
final class UuidFunctions {
  private static final DataType TIMEUUID = DataType.of(Kind.TIMEUUID);
  private static final long TICKS_PER_MILLI = 10_000;

  /** From 15 October 1582, when the clock of uuids starts, to 1970. */
  private static final long EPOCH_MILLIS = 12_219_292_800_000L;

  private static final AtomicLong LAST_TICK = new AtomicLong();

  /** A random clock sequence and node, with the bit set that marks a node as not a MAC address. */
  private static final long THIS_PROCESS = UUID.randomUUID().getLeastSignificantBits() | (1L << 40);

  private UuidFunctions() {}

  static void addTo(Library library) {
    library
        .define("uuid gen_random_uuid random_uuid")
        .returns(DataType.UUID, a -> a.context().generate(UUID::randomUUID), Trait.VARIES);
    library
        .define("current_timeuuid currenttimeuuid")
        .returns(TIMEUUID, a -> a.context().generate(UuidFunctions::next), Trait.VARIES);
    library
        .define("min_timeuuid mintimeuuid", TIMESTAMP)
        .returns(TIMEUUID, a -> timeUuid(ticks((Instant) a.get(0)), 0x8080808080808080L));
    library
        .define("max_timeuuid maxtimeuuid", TIMESTAMP)
        .returns(
            TIMEUUID,
            a -> timeUuid(ticks((Instant) a.get(0)) + TICKS_PER_MILLI - 1, 0x7f7f7f7f7f7f7f7fL));
    for (DataType type : List.of(TIMESTAMP, TIMEUUID)) {
      library.define("to_timestamp totimestamp", type).returns(TIMESTAMP, a -> instant(a.get(0)));
      library.define("to_date todate", type).returns(DATE, a -> instant(a.get(0)));
      library
          .define("to_unix_timestamp tounixtimestamp", type)
          .returns(BIGINT, a -> instant(a.get(0)).toEpochMilli());
    }
  }

  private static UUID next() {
    long now = ticks(Instant.now());
    return timeUuid(LAST_TICK.updateAndGet(last -> Math.max(last + 1, now)), THIS_PROCESS);
  }

  private static long ticks(Instant instant) {
    return Math.multiplyExact(Math.addExact(instant.toEpochMilli(), EPOCH_MILLIS), TICKS_PER_MILLI);
  }

  private static UUID timeUuid(long ticks, long low) {
    if (ticks >>> 60 != 0) {
      throw Failure.DATETIME_OVERFLOW.because("A timeuuid holds times from the year 1582 to 5236.");
    }
    return new UUID((ticks << 32) | ((ticks >>> 16) & 0xFFFF0000L) | 0x1000 | (ticks >>> 48), low);
  }

  private static Instant instant(Object value) {
    return value instanceof UUID uuid
        ? Instant.ofEpochMilli(uuid.timestamp() / TICKS_PER_MILLI - EPOCH_MILLIS)
        : (Instant) value;
  }
}
