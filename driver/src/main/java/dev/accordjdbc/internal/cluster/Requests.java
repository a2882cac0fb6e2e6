package dev.accordjdbc.internal.cluster;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.internal.core.context.InternalDriverContext;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.internal.options.Option;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Prepares and sends requests on the shared session. */
public final class Requests {
  private static final int PREPARED_STATEMENTS = 2_000;

  private static final Duration SOONEST_OVERDUE = Duration.ofMillis(300);

  private final CqlSession session;
  private final Duration overdue;
  private final @Nullable HomeNode home;

  private final Cache<String, CompletableFuture<PreparedStatement>> prepared =
      Caffeine.newBuilder().maximumSize(PREPARED_STATEMENTS).executor(Runnable::run).build();

  private Requests(Cluster cluster) {
    session = cluster.cqlSession();
    home =
        cluster.settings().get(Option.ACCORD_ROUTING) == Option.AccordRouting.SINGLE
            ? new HomeNode(session, this::after)
            : null;
    overdue =
        Collections.max(
            List.of(SOONEST_OVERDUE, cluster.settings().get(Option.REQUEST_TIMEOUT).dividedBy(40)));
  }

  public static Requests of(Cluster cluster) {
    return cluster.shared(Requests.class, Requests::new);
  }

  public PreparedStatement prepare(String cql, Call call) {
    return call.await(prepare(cql));
  }

  /** A failure is not kept, so the next caller tries again. */
  public CompletableFuture<PreparedStatement> prepare(String cql) {
    CompletableFuture<PreparedStatement> known = prepared.getIfPresent(cql);
    if (known == null || known.isCompletedExceptionally()) {
      known = session.prepareAsync(cql).toCompletableFuture();
      prepared.put(cql, known);
    }
    return known;
  }

  /** Binds encoded values in order. */
  public static BoundStatementBuilder bind(
      PreparedStatement statement, List<? extends @Nullable ByteBuffer> values) {
    BoundStatementBuilder builder = statement.boundStatementBuilder();
    for (int i = 0; i < values.size(); i++) {
      builder = builder.setBytesUnsafe(i, values.get(i));
    }
    return builder;
  }

  /** The node to set on a statement, by whether it goes through Accord. Null routes it by token. */
  public @Nullable Node coordinator(boolean accord) {
    return accord && home != null ? home.choose() : null;
  }

  /** Only a statement marked idempotent is ever sent twice. */
  public CompletableFuture<AsyncResultSet> send(Statement<?> statement) {
    Node node = statement.getNode();
    return node == null || home == null ? execute(statement) : sendHome(statement, node, home);
  }

  private CompletableFuture<AsyncResultSet> sendHome(
      Statement<?> statement, Node node, HomeNode home) {
    long sentAt = System.nanoTime();
    home.asked(node);
    return execute(statement)
        .whenComplete((page, error) -> home.heard(node, sentAt, error))
        .exceptionallyCompose(
            error ->
                mayTryAnother(statement, error)
                    ? execute(statement.setNode(null))
                    : CompletableFuture.failedFuture(error))
        .thenApply(
            page ->
                page.hasMorePages() ? new RoutedPage(page, () -> sendNext(statement, page)) : page);
  }

  private CompletableFuture<AsyncResultSet> sendNext(Statement<?> statement, AsyncResultSet page) {
    return send(
        statement
            .setPagingState(page.getExecutionInfo().getPagingState())
            .setNode(coordinator(true)));
  }

  /** Naming a node takes away the Java driver's own move to the next one. */
  private static boolean mayTryAnother(Statement<?> statement, Throwable error) {
    return ServerErrors.neverSent(error)
        || (Boolean.TRUE.equals(statement.isIdempotent())
            && ServerErrors.unwrap(error) instanceof AllNodesFailedException);
  }

  private CompletableFuture<AsyncResultSet> execute(Statement<?> statement) {
    return session.executeAsync(statement).toCompletableFuture();
  }

  /** Prepares and sends a query, with whatever else the function sets on it. */
  public CompletableFuture<AsyncResultSet> query(
      String cql, List<ByteBuffer> values, UnaryOperator<BoundStatementBuilder> options) {
    return prepare(cql)
        .thenCompose(
            prepared -> send(options.apply(bind(prepared, values)).setIdempotence(true).build()));
  }

  /** Runs a statement that changes nothing. */
  public AsyncResultSet read(Statement<?> statement, Call call) {
    return noteWarnings(call.await(send(statement.setIdempotent(true))), call);
  }

  /**
   * Sends a write once. From then on it waits for the reply whatever becomes of the call, at most
   * for the request timeout, since giving up would hide the outcome.
   */
  public AsyncResultSet write(Statement<?> statement, Call call) {
    call.checkAlive();
    try {
      return noteWarnings(send(statement.setIdempotent(false)).join(), call);
    } catch (CompletionException | CancellationException e) {
      throw ServerErrors.ofWrite(e);
    }
  }

  /** The age at which a request is no longer worth waiting behind. */
  Duration overdue() {
    return overdue;
  }

  /** Completes after about this long, on the session's timer thread. */
  public CompletableFuture<Void> after(Duration delay) {
    CompletableFuture<Void> due = new CompletableFuture<>();
    try {
      ((InternalDriverContext) session.getContext())
          .getNettyOptions()
          .getTimer()
          .newTimeout(timeout -> due.complete(null), delay.toNanos(), TimeUnit.NANOSECONDS);
    } catch (IllegalStateException stopped) {
      // The session closes only when nobody is left to wait, so this need never complete.
      return due;
    }
    return due;
  }

  public static AsyncResultSet noteWarnings(AsyncResultSet result, Call call) {
    result.getExecutionInfo().getWarnings().forEach(call::warn);
    return result;
  }
}
