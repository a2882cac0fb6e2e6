package dev.accordjdbc.internal.cluster;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends chains of asynchronous work so that no failure is silently dropped. */
public final class Futures {
  private static final Logger LOG = LoggerFactory.getLogger(Futures.class);

  private Futures() {}

  /** Runs the action whichever way the stage ends. */
  public static void whenDone(CompletableFuture<?> stage, Runnable action) {
    stage
        .handle(
            (result, error) -> {
              action.run();
              return true;
            })
        .exceptionally(
            error -> {
              LOG.error("A callback failed", error);
              return false;
            });
  }

  /** For housekeeping that nobody waits for, and that a later sweep makes up for. */
  public static void inBackground(String what, CompletableFuture<?> stage) {
    stage.exceptionally(
        error -> {
          LOG.debug("Could not {}: {}", what, ServerErrors.unwrap(error).getClass().getName());
          return null;
        });
  }

  /** Waits for work that ends by itself, through interrupts and cancellation. */
  public static <T> T join(CompletableFuture<T> stage) {
    try {
      return stage.join();
    } catch (CompletionException | CancellationException e) {
      throw ServerErrors.translate(e);
    }
  }
}
