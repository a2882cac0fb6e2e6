package dev.accordjdbc.internal.cluster;

import dev.accordjdbc.internal.dialect.Failure;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The time limit, cancellation and warnings of one statement or commit. */
public final class Call {
  private final long timeoutNanos;
  private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
  private final Queue<String> warnings = new ConcurrentLinkedQueue<>();
  private volatile long deadline;
  private volatile @Nullable Thread waiter;

  /** A call that may take this long; zero sets no limit beyond each request's own. */
  public Call(Duration timeout) {
    timeoutNanos = timeout.toNanos();
    restart();
  }

  public static Call unlimited() {
    return new Call(Duration.ZERO);
  }

  /** Starts the time limit again, so that an application's pause between rows does not count. */
  public void restart() {
    if (timeoutNanos != 0) {
      deadline = System.nanoTime() + timeoutNanos;
    }
  }

  /** Ends the current or next wait. Any thread may call it. */
  public void cancel() {
    cancellation.complete(null);
    LockSupport.unpark(waiter);
  }

  /** Throws if the call was cancelled, interrupted or is past its time. */
  public void checkAlive() {
    if (cancellation.isDone()) {
      throw Failure.CANCELLED.because("The statement was cancelled.");
    }
    if (Thread.currentThread().isInterrupted()) {
      throw Failure.CANCELLED.because("The thread was interrupted.");
    }
    if (timeoutNanos != 0 && deadline - System.nanoTime() <= 0) {
      throw Failure.TIMEOUT.because(
          "No answer within the time limit of " + timeoutNanos / 1_000_000 + " ms.");
    }
  }

  /**
   * Waits for a result, and throws what {@link #checkAlive} would or what the work failed with. The
   * work goes on when the wait ends early, so a write must then learn its outcome another way.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback only wakes this thread.
  public <T> T await(CompletionStage<T> stage) {
    CompletableFuture<T> future = stage.toCompletableFuture();
    if (!future.isDone()) {
      Thread thread = Thread.currentThread();
      waiter = thread;
      future.whenComplete((result, error) -> LockSupport.unpark(thread));
      while (!future.isDone()) {
        checkAlive();
        LockSupport.parkNanos(
            this, timeoutNanos == 0 ? Long.MAX_VALUE : deadline - System.nanoTime());
      }
    }
    try {
      return future.join();
    } catch (CompletionException | CancellationException e) {
      throw ServerErrors.translate(e);
    }
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** Removes and returns the oldest warning, or null. */
  public @Nullable String takeWarning() {
    return warnings.poll();
  }
}
