package dev.accordjdbc.internal.catalog;

import dev.accordjdbc.internal.cluster.Call;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits for the cluster or for other clients, without outlasting the call. */
public final class Pause {
  /** How soon a cancelled call notices. A timer would need a thread that outlives the session. */
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private Pause() {}

  public static void of(Duration duration, Call call) {
    long end = System.nanoTime() + duration.toNanos();
    call.checkAlive();
    for (long left = duration.toNanos(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(Math.min(left, SLICE_NANOS));
      call.checkAlive();
    }
  }
}
