package dev.accordjdbc.conformance.workload;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** Threads that run a workload, each on one connection that is never replaced. */
public final class Load implements AutoCloseable {
  /** Runs one transaction. Many threads call it at once. */
  public interface Step {
    Attempt step(Connection connection, Random random, int worker) throws SQLException;
  }

  private static final long SEED = Long.getLong("accord.seed", 1);
  private static final Duration PAUSE_AFTER_FAULT = Duration.ofMillis(200);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> workers = new ArrayList<>();
  private final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
  private final AtomicLong committed = new AtomicLong();
  private final AtomicLong remaining;
  private volatile boolean paused;

  /** Starts a load that ends after so many transactions, or at {@link #stop}. */
  public Load(Step workload, String url, Events events, int threadCount, long transactions) {
    remaining = new AtomicLong(transactions);
    for (int i = 0; i < threadCount; i++) {
      int worker = i;
      workers.add(
          threads.submit(
              () -> {
                try (Connection connection = events.connect(url)) {
                  work(workload, connection, worker);
                }
                return null;
              }));
    }
  }

  /** Runs a load to its end. */
  public static List<Attempt> run(
      Step workload, String url, Events events, int threadCount, long transactions)
      throws ExecutionException, InterruptedException {
    try (Load load = new Load(workload, url, events, threadCount, transactions)) {
      return load.join();
    }
  }

  private void work(Step workload, Connection connection, int worker)
      throws SQLException, InterruptedException {
    Random random = new Random(new SplittableRandom(SEED + worker).nextLong());
    while (remaining.getAndDecrement() > 0) {
      Attempt attempt = workload.step(connection, random, worker);
      attempts.add(attempt);
      if (attempt.outcome() == Attempt.Outcome.COMMITTED) {
        committed.incrementAndGet();
      }
      // Without this, instant failures during an outage would make up most of the run.
      for (boolean wait = !attempt.isOrdinary(); wait || paused; wait = false) {
        Thread.sleep(PAUSE_AFTER_FAULT.toMillis());
      }
    }
  }

  /** How many transactions have committed so far. Throws if a thread has died. */
  public long committed() throws ExecutionException, InterruptedException {
    for (Future<?> worker : workers) {
      if (worker.isDone()) {
        worker.get();
      }
    }
    return committed.get();
  }

  /** While paused, a thread that finishes a transaction starts no other. */
  public void setPaused(boolean paused) {
    this.paused = paused;
  }

  /** Lets running transactions finish, and returns them all. */
  public List<Attempt> stop() throws ExecutionException, InterruptedException {
    remaining.set(0);
    paused = false;
    return join();
  }

  private List<Attempt> join() throws ExecutionException, InterruptedException {
    for (Future<?> worker : workers) {
      worker.get();
    }
    return List.copyOf(attempts);
  }

  @Override
  public void close() {
    remaining.set(0);
    threads.shutdownNow();
  }
}
