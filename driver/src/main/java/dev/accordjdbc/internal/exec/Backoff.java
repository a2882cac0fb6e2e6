package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.catalog.Pause;
import dev.accordjdbc.internal.cluster.Call;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Spreads out transactions that keep meeting each other. */
final class Backoff {
  private static final long FIRST_NANOS = 2_000_000;
  private static final int MOST_DOUBLINGS = 7;

  private Backoff() {}

  /** The first retry goes at once. */
  static void pause(int attempt, Call call) {
    if (attempt > 0) {
      long longest = FIRST_NANOS << Math.min(attempt - 1, MOST_DOUBLINGS);
      Pause.of(Duration.ofNanos(ThreadLocalRandom.current().nextLong(longest)), call);
    }
    call.checkAlive();
  }
}
