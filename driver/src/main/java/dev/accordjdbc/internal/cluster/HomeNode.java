package dev.accordjdbc.internal.cluster;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.metadata.Node;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sends this client's Accord blocks and point reads through one node for as long as it answers.
 *
 * <p>On 6.0-alpha2, a row that is read or written through one coordinator while a block of several
 * keys writes it through another can leave a replica stalled on it for seconds. Accord asks a
 * quorum whoever coordinates, and a merged request has no one replica anyway.
 */
public final class HomeNode {
  /** Longer than the stalls that a change of node would only make worse. */
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(2);

  private final Requests requests;
  private @Nullable Node home;
  private boolean awaited;
  private long awaitedSince;

  private HomeNode(Cluster cluster) {
    requests = Requests.of(cluster);
  }

  public static HomeNode of(Cluster cluster) {
    return cluster.shared(HomeNode.class, HomeNode::new);
  }

  /** Without a home the statement goes by its own routing, and whoever answers becomes the home. */
  public CompletableFuture<AsyncResultSet> send(Statement<?> statement) {
    Node node = choose();
    CompletableFuture<AsyncResultSet> reply =
        requests
            .send(statement.setNode(node))
            .whenComplete((result, error) -> heard(node, result, error));
    return node == null
        ? reply
        : reply.exceptionallyCompose(
            error ->
                mayTryAnother(statement, error)
                    ? requests.send(statement)
                    : CompletableFuture.failedFuture(error));
  }

  /** Naming a node takes away the Java driver's own move to the next one. */
  private static boolean mayTryAnother(Statement<?> statement, Throwable error) {
    return ServerErrors.neverSent(error)
        || (Boolean.TRUE.equals(statement.isIdempotent())
            && ServerErrors.unwrap(error) instanceof AllNodesFailedException);
  }

  private synchronized @Nullable Node choose() {
    long now = System.nanoTime();
    if (!awaited) {
      awaited = true;
      awaitedSince = now;
    } else if (now - awaitedSince > LONGEST_SILENCE.toNanos()) {
      home = null;
    }
    return home;
  }

  private synchronized void heard(
      @Nullable Node asked, @Nullable AsyncResultSet result, @Nullable Throwable error) {
    Node node = result == null ? asked : result.getExecutionInfo().getCoordinator();
    if (home == null || home.equals(node)) {
      home = error == null || ServerErrors.isRejection(error) ? node : null;
      awaited = false;
    }
  }
}
