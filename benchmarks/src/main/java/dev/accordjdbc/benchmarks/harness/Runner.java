package dev.accordjdbc.benchmarks.harness;

import dev.accordjdbc.testkit.CassandraServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warms the contenders up, then times them in turn, round after round. */
public final class Runner {
  private static final Logger LOG = LoggerFactory.getLogger(Runner.class);
  private static final int WARM_UP_PASSES = 2;
  private static final int FIRST_WARM_UP = 5;

  private final Arguments arguments;
  private final Duration warmUp;
  private final CassandraServer server;

  // The threads outlive the rounds, since a thread's allocation counter dies with it.
  private final ExecutorService platformThreads = Executors.newCachedThreadPool();

  /** A node that has only just started gets a longer warm-up, since it compiles for minutes. */
  public Runner(Stage stage, boolean firstCase) {
    this.warmUp = stage.arguments().warmUp().multipliedBy(firstCase ? FIRST_WARM_UP : 1);
    this.arguments = stage.arguments();
    this.server = stage.server();
  }

  public List<Score> run(Trial trial) throws Exception {
    List<Contender> contenders =
        trial.contenders().stream().filter(each -> arguments.runs(each.name())).toList();
    if (contenders.isEmpty()) {
      throw new UnsupportedOperationException("no contender matches " + arguments.only());
    }
    List<Score> scores = contenders.stream().map(Score::new).toList();
    try {
      for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
        for (Contender contender : contenders) {
          measure(new Score(contender), warmUp.dividedBy(WARM_UP_PASSES));
        }
      }
      for (int round = 0; round < arguments.rounds(); round++) {
        // The order turns, so that nobody always inherits the same neighbour's garbage.
        for (int i = 0; i < scores.size(); i++) {
          measure(scores.get((round + i) % scores.size()), arguments.round());
        }
      }
    } finally {
      platformThreads.shutdownNow();
    }
    trial.check().run();
    return scores;
  }

  private void measure(Score score, Duration length) throws Exception {
    Contender contender = score.contender;
    ExecutorService threads = contender.virtual() ? virtualThreads() : platformThreads;
    Counters before = Counters.read(server.cql());
    long unitsBefore = score.units.sum();
    long start = System.nanoTime();
    long deadline = start + length.toNanos();
    List<Callable<Object>> workers =
        IntStream.range(0, contender.threads())
            .mapToObj(worker -> Executors.callable(() -> work(score, worker, deadline)))
            .toList();
    for (Future<Object> worker : threads.invokeAll(workers)) {
      worker.get();
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    Counters after = Counters.read(server.cql());
    if (score.units.sum() == 0) {
      throw new IllegalStateException("Every operation of " + contender.name() + " failed");
    }
    score.rates.add((score.units.sum() - unitsBefore) / seconds);
    score.requests += after.requestsSince(before, server.addresses().size());
    score.allocatedBytes += after.allocatedSince(before);
    score.cpuNanos += after.cpuNanos() - before.cpuNanos();
  }

  /** Runs at least one operation, and lets the last one finish. */
  private static void work(Score score, int worker, long deadline) {
    long now = System.nanoTime();
    do {
      long start = now;
      try {
        score.units.add(score.contender.operation().run(worker));
      } catch (Trial.WrongData e) {
        throw e;
      } catch (Exception e) {
        if (score.errors.getAndIncrement() == 0) {
          LOG.error(
              "An operation of {} failed; further failures are only counted",
              score.contender.name(),
              e);
        }
      }
      now = System.nanoTime();
      score.latencyNanos.recordValue(now - start);
    } while (now - deadline < 0);
  }

  /** By reflection, since the project is compiled for Java 17. */
  private static ExecutorService virtualThreads() throws ReflectiveOperationException {
    return (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }
}
