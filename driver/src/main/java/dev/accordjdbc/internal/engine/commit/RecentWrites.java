package dev.accordjdbc.internal.engine.commit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.ByteBuffer;

/**
 * Guesses which commits have already lost to another of this client's, so that they can be kept out
 * of the others' block, which one failed guard would spoil. Only the server refuses a commit.
 */
final class RecentWrites {
  private static final int MOST_BYTES = 1 << 20;
  private static final int BYTES_PER_ROW = 256;

  private final Cache<Target, Writer> lastWriters =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES)
          .weigher((Target row, Writer writer) -> weigh(row))
          .executor(Runnable::run)
          .build();

  /** A block that writes. */
  static final class Writer {
    private volatile boolean inFlight = true;
    private volatile boolean applied;
    private volatile long landed;

    void land(boolean applied) {
      landed = System.nanoTime();
      this.applied = applied;
      inFlight = false;
    }

    private boolean mayHaveWrittenSince(long time) {
      return inFlight || (applied && landed - time > 0);
    }
  }

  Writer note(CommitPlan leaving) {
    Writer writer = new Writer();
    leaving.changes().forEach(change -> lastWriters.put(change.target(), writer));
    leaving.additions().forEach(addition -> lastWriters.put(addition.target(), writer));
    return writer;
  }

  /** Whether a row that it guards was written after its transaction had begun. */
  boolean overtook(Rider rider) {
    for (Guard guard : rider.plan.guards()) {
      Writer writer = lastWriters.getIfPresent(guard.target());
      if (writer != null && writer.mayHaveWrittenSince(rider.begun)) {
        return true;
      }
    }
    return false;
  }

  private static int weigh(Target row) {
    int bytes = BYTES_PER_ROW;
    for (ByteBuffer part : row.key()) {
      bytes += part.remaining();
    }
    return bytes;
  }
}
