package dev.accordjdbc.internal.cluster;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The node that coordinates Accord's work for every client in the data centre: of those that
 * answer, the one with the highest host id.
 *
 * <p>On 6.0-alpha2 a replica that is slower than the quorum can miss a transaction's outcome, and
 * fetches it only seconds later. Whatever it coordinates on those rows waits until then. A node
 * never misses what it coordinates itself, so one coordinator has nothing to wait for.
 */
final class HomeNode {
  private static final long CHOICE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A node that keeps requests waiting this long must show, as quickly, that it is alive. */
  private static final Duration SILENCE = Duration.ofSeconds(1);

  /** A node that is cut off from its peers still answers pings, so each relapse doubles its ban. */
  private static final Duration FIRST_BAN = Duration.ofSeconds(5);

  private static final Duration LONGEST_BAN = Duration.ofSeconds(160);
  private static final Duration FORGIVEN_AFTER = Duration.ofMinutes(5);
  private static final SimpleStatement PING =
      SimpleStatement.newInstance("SELECT key FROM system.local WHERE key = 'local'")
          .setConsistencyLevel(ConsistencyLevel.ONE)
          .setTimeout(SILENCE);

  private final CqlSession session;
  private final Function<Duration, CompletableFuture<Void>> timer;
  private final Set<Node> avoided = new HashSet<>();
  private final Cache<Node, Duration> lastBans =
      Caffeine.newBuilder().expireAfterWrite(FORGIVEN_AFTER).executor(Runnable::run).build();
  private @Nullable Node home;
  private long succeededAt = System.nanoTime();
  private long chosenAt = System.nanoTime() - CHOICE_NANOS;
  private boolean awaited;
  private long awaitedSince;

  HomeNode(CqlSession session, Function<Duration, CompletableFuture<Void>> timer) {
    this.session = session;
    this.timer = timer;
  }

  /** Where to send a request now. Null leaves it to the Java driver. */
  synchronized @Nullable Node choose() {
    long now = System.nanoTime();
    if (now - chosenAt >= CHOICE_NANOS) {
      home = elect();
      chosenAt = now;
    }
    return home;
  }

  /** Notes that a request is on its way to the node. */
  void asked(Node node) {
    if (hasFallenSilent(node)) {
      ping(node, () -> {}, () -> avoid(node));
    }
  }

  /**
   * Notes how a request ended. A failure is the node's only if it has served no other meanwhile.
   */
  synchronized void heard(Node node, long sentAt, @Nullable Throwable error) {
    if (!node.equals(home)) {
      return;
    }
    if (error == null) {
      succeededAt = System.nanoTime();
      awaited = false;
    } else if (ServerErrors.isPassing(error) && succeededAt - sentAt < 0) {
      avoid(node);
    }
  }

  private @Nullable Node elect() {
    List<Node> local =
        session.getMetadata().getNodes().values().stream()
            .filter(node -> node.getDistance() == NodeDistance.LOCAL)
            .toList();
    return local.size() == 1
        ? null
        : local.stream()
            .filter(node -> node.getState() == NodeState.UP && node.getOpenConnections() > 0)
            .filter(node -> !avoided.contains(node))
            .max(Comparator.comparing(node -> String.valueOf(node.getHostId())))
            .orElse(null);
  }

  private synchronized boolean hasFallenSilent(Node node) {
    long now = System.nanoTime();
    if (!node.equals(home) || (awaited && now - awaitedSince < SILENCE.toNanos())) {
      return false;
    }
    boolean silent = awaited;
    awaited = true;
    awaitedSince = now;
    return silent;
  }

  private synchronized void avoid(Node node) {
    if (avoided.add(node)) {
      chooseAgain();
      tryAfter(lastBans.asMap().merge(node, FIRST_BAN, (last, first) -> longer(last)), node);
    }
  }

  private static Duration longer(Duration ban) {
    return Collections.min(List.of(ban.multipliedBy(2), LONGEST_BAN));
  }

  private synchronized void welcome(Node node) {
    avoided.remove(node);
    chooseAgain();
  }

  private void chooseAgain() {
    home = elect();
    awaited = false;
  }

  private void tryAfter(Duration ban, Node node) {
    Futures.whenDone(
        timer.apply(ban),
        () -> {
          if (session.getMetadata().getNodes().containsValue(node)) {
            ping(node, () -> welcome(node), () -> tryAfter(FIRST_BAN, node));
          } else {
            welcome(node);
          }
        });
  }

  private void ping(Node node, Runnable answered, Runnable silent) {
    CompletableFuture<?> reply = session.executeAsync(PING.setNode(node)).toCompletableFuture();
    Futures.whenDone(reply, () -> (reply.isCompletedExceptionally() ? silent : answered).run());
  }
}
