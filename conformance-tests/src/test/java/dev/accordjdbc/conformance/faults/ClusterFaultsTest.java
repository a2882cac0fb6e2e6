package dev.accordjdbc.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistanceEvaluator;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.accordjdbc.conformance.history.ListAppend;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.conformance.workload.Backend;
import dev.accordjdbc.conformance.workload.Bank;
import dev.accordjdbc.conformance.workload.Events;
import dev.accordjdbc.conformance.workload.Load;
import dev.accordjdbc.conformance.workload.Workload;
import dev.accordjdbc.testkit.LocalCluster;
import dev.accordjdbc.testkit.LocalNode;
import dev.accordjdbc.testkit.TestKeyspace;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bank and list-append workloads on three nodes at RF 3, while nodes are killed and frozen. */
@Tag("long")
public class ClusterFaultsTest {
  private static final long COMMITS = Long.getLong("accord.faults.commits", 50_000);
  private static final int THREADS_PER_WORKLOAD = 8;
  private static final Duration OUTAGE = Duration.ofSeconds(20);

  /** How long a node that takes clients again may need before the driver has reconnected to it. */
  private static final Duration RECONNECTION = Duration.ofSeconds(15);

  private static final Duration STALL_LIMIT = Duration.ofMinutes(5);

  private static volatile InetSocketAddress replicaOnly;

  /** Keeps the driver off one node, because at RF 3 every node would be a coordinator. */
  public static final class AvoidOneNode implements NodeDistanceEvaluator {
    public AvoidOneNode(DriverContext context, String profile) {}

    @Override
    public NodeDistance evaluateDistance(Node node, String localDatacenter) {
      return node.getEndPoint().resolve().equals(replicaOnly) ? NodeDistance.IGNORED : null;
    }
  }

  /** A time without a quorum. */
  private record Outage(long start, long end) {
    /** Whether the quorum was still away, or only just back, when the driver gave up. */
    boolean explains(Attempt attempt) {
      return attempt.end() > start && attempt.end() < end + RECONNECTION.toNanos();
    }
  }

  private interface Phase {
    void run() throws Exception;
  }

  private final long began = System.nanoTime();
  private final Events events = new Events();
  private final List<Load> loads = new ArrayList<>();
  private final List<Outage> outages = new ArrayList<>();

  @Test
  void accord(@TempDir Path folder) throws Exception {
    List<Attempt> attempts = run(Backend.ACCORD, folder);

    assertThat(attempts)
        .filteredOn(attempt -> attempt.outcome() == Attempt.Outcome.UNKNOWN)
        .allMatch(attempt -> outages.stream().anyMatch(outage -> outage.explains(attempt)));
    assertThat(events.mergedCommits()).isPositive();
    assertThat(events.fences()).isNotEmpty();
  }

  /** LWT has no receipts, so any lost reply is 08007. Every other outcome must still be true. */
  @Test
  void lwt(@TempDir Path folder) throws Exception {
    assertThat(Attempt.tally(run(Backend.LWT, folder))).containsKey("08007");
  }

  private List<Attempt> run(Backend backend, Path folder) throws Exception {
    try (LocalCluster cluster =
        LocalCluster.builder(backend.version())
            .nodes(3)
            .durable()
            .yaml("write_request_timeout", null)
            .yaml("read_request_timeout", null)
            .start()) {
      replicaOnly = cluster.node(2).address();
      Path config =
          Files.writeString(
              folder.resolve("driver.conf"),
              "datastax-java-driver.basic.load-balancing-policy.evaluator.class = \"%s\""
                  .formatted(AvoidOneNode.class.getName()));
      TestKeyspace keyspace = cluster.createKeyspace("faults");
      String url = keyspace.url("commitLanes=2&configFile=" + config);
      List<Workload> workloads;
      try (Connection connection = keyspace.connect()) {
        workloads =
            List.of(
                new Bank(backend, connection, "bank", 16),
                new ListAppend(backend, connection, "lists", 16));
      }
      List<Attempt> attempts = new ArrayList<>();
      try {
        workloads.forEach(
            workload ->
                loads.add(new Load(workload, url, events, THREADS_PER_WORKLOAD, Long.MAX_VALUE)));
        runPhases(phases(cluster));
        for (Load load : loads) {
          List<Attempt> ofLoad = load.stop();
          report(
              workloads.get(loads.indexOf(load)).getClass().getSimpleName()
                  + ": "
                  + Attempt.tally(ofLoad));
          attempts.addAll(ofLoad);
        }
      } finally {
        loads.forEach(Load::close);
      }
      report(events.toString());
      for (Workload workload : workloads) {
        assertThat(workload.violations(cluster.cql())).isEmpty();
      }
      assertThat(attempts)
          .filteredOn(attempt -> !attempt.isOrdinary())
          .allMatch(attempt -> Set.of("08007", "53000", "HYT00").contains(attempt.label()));
      report("No violation in " + attempts.size() + " transactions");
      return attempts;
    }
  }

  private List<Named<Phase>> phases(LocalCluster cluster) {
    // Of the two nodes that the driver may use, this one has the higher host id.
    LocalNode coordinator = cluster.node(1);
    LocalNode replica = cluster.node(2);
    return List.of(
        Named.of("no fault", () -> {}),
        Named.of("kill -9 a replica", replica::kill),
        Named.of("restart the replica", () -> whilePaused(replica::restart)),
        Named.of("kill -9 a coordinator", coordinator::kill),
        Named.of("restart the coordinator", () -> whilePaused(coordinator::restart)),
        Named.of("SIGSTOP a coordinator", () -> freeze(coordinator)),
        Named.of("SIGSTOP two nodes", () -> withoutQuorum(() -> freeze(coordinator, replica))),
        Named.of(
            "kill -9 all nodes, and restart",
            () ->
                withoutQuorum(
                    () -> {
                      cluster.nodes().forEach(LocalNode::kill);
                      whilePaused(cluster::restart);
                    })));
  }

  /** After each fault, both workloads must commit their share of the run. */
  private void runPhases(List<Named<Phase>> phases) throws Exception {
    long share = -Math.floorDiv(-COMMITS, phases.size());
    for (Named<Phase> phase : phases) {
      report(phase.getName());
      phase.getPayload().run();
      long target = committed() + share;
      for (Load load : loads) {
        long own = load.committed() + share / 10;
        awaitCommits(load::committed, own);
      }
      awaitCommits(this::committed, target);
    }
  }

  private static void awaitCommits(Callable<Long> count, long target) throws Exception {
    long lastProgress = System.nanoTime();
    for (long seen = count.call(); seen < target; ) {
      Thread.sleep(200);
      long now = count.call();
      if (now > seen) {
        seen = now;
        lastProgress = System.nanoTime();
      }
      assertThat(Duration.ofNanos(System.nanoTime() - lastProgress))
          .as("time without a commit")
          .isLessThan(STALL_LIMIT);
    }
  }

  private static void freeze(LocalNode... nodes) throws InterruptedException {
    Stream.of(nodes).forEach(LocalNode::freeze);
    Thread.sleep(OUTAGE.toMillis());
    Stream.of(nodes).forEach(LocalNode::resume);
  }

  private void withoutQuorum(Phase fault) throws Exception {
    long start = System.nanoTime();
    fault.run();
    outages.add(new Outage(start, System.nanoTime()));
  }

  /** A Cassandra 6 node can take minutes to catch up under load. */
  private void whilePaused(Runnable restart) {
    loads.forEach(load -> load.setPaused(true));
    restart.run();
    loads.forEach(load -> load.setPaused(false));
  }

  private long committed() throws ExecutionException, InterruptedException {
    long sum = 0;
    for (Load load : loads) {
      sum += load.committed();
    }
    return sum;
  }

  private void report(String text) throws ExecutionException, InterruptedException {
    System.out.printf(
        Locale.ROOT,
        "%4d s %,7d commits  %s%n",
        Duration.ofNanos(System.nanoTime() - began).toSeconds(),
        committed(),
        text);
  }
}
