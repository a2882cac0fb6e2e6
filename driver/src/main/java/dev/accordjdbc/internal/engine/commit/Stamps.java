package dev.accordjdbc.internal.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Unique ids whose first 64 bits are the time of their making, so that old ones can be swept. */
public final class Stamps {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final AtomicLong NEXT = new AtomicLong(RANDOM.nextLong());

  private Stamps() {}

  /** The other 64 bits count on from a random start. */
  public static UUID next() {
    return new UUID(System.currentTimeMillis(), NEXT.getAndIncrement());
  }

  static ByteBuffer nextBytes() {
    return requireNonNull(Codecs.of(DataType.UUID).encode(next()));
  }

  static boolean isOlder(ByteBuffer stamp, Duration age) {
    return System.currentTimeMillis() - stamp.getLong(stamp.position()) > age.toMillis();
  }
}
