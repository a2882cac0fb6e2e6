package dev.accordjdbc.internal.catalog;

import dev.accordjdbc.internal.cluster.Call;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Waits for the cluster or for other clients, without outlasting the call. */
public final class Pause {
  private Pause() {}

  public static void of(Duration duration, Call call) {
    call.await(
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, duration.toNanos(), TimeUnit.NANOSECONDS));
  }
}
