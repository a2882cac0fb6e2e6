package dev.accordjdbc.conformance.faults;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits that end in a failure, not a hang, when what a test expects never comes. */
final class Waits {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private Waits() {}

  static <T> T result(Future<T> future) {
    try {
      return future.get(LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new AssertionError(e.getCause().getMessage(), e.getCause());
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError("No result in " + LIMIT, e);
    }
  }

  static void until(String goal, BooleanSupplier reached) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!reached.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Waited " + LIMIT + " for " + goal);
      }
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }
}
