package dev.accordjdbc.internal.catalog;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Sends one CQL statement that changes the schema. */
final class SchemaChange {
  /** Dropping or truncating a table flushes it, which takes far longer than a write. */
  private static final Duration TIMEOUT = Duration.ofSeconds(70);

  private static final Duration AGREEMENT_TIMEOUT = Duration.ofSeconds(10);

  private final CqlSession session;
  private final Call call;

  SchemaChange(CqlSession session, Call call) {
    this.session = session;
    this.call = call;
  }

  void run(String cql, @Nullable String keyspace) {
    call.checkAlive();
    SimpleStatement statement =
        SimpleStatement.newInstance(cql)
            .setKeyspace(keyspace == null ? null : CqlIdentifier.fromInternal(keyspace))
            .setConsistencyLevel(ConsistencyLevel.QUORUM)
            .setTimeout(TIMEOUT)
            .setIdempotent(false);
    try {
      call.await(session.executeAsync(statement))
          .getExecutionInfo()
          .getWarnings()
          .forEach(call::warn);
    } catch (DbException e) {
      if (e.getCause() instanceof QueryValidationException) {
        throw e;
      }
      throw e.failure()
          .because(
              e.getMessage()
                  + " The schema change may still take effect: look before repeating it.",
              e);
    }
    long deadline = System.nanoTime() + AGREEMENT_TIMEOUT.toNanos();
    while (!nodesAgree()) {
      if (System.nanoTime() - deadline > 0) {
        call.warn("The schema was changed, but not every live node holds the change yet.");
        return;
      }
      Pause.of(Duration.ofMillis(25), call);
    }
  }

  /** Asks each node itself: on Cassandra 6, what one node says of its peers can be wrong. */
  private boolean nodesAgree() {
    SimpleStatement query =
        SimpleStatement.newInstance("SELECT schema_version FROM system.local WHERE key = 'local'")
            .setConsistencyLevel(ConsistencyLevel.ONE)
            .setTimeout(Duration.ofSeconds(2));
    List<CompletionStage<Optional<UUID>>> answers =
        session.getMetadata().getNodes().values().stream()
            .filter(node -> node.getState() == NodeState.UP && node.getOpenConnections() > 0)
            .map(
                node ->
                    session
                        .executeAsync(query.setNode(node))
                        .thenApply(
                            rows -> Optional.ofNullable(rows.one()).map(row -> row.getUuid(0)))
                        .exceptionally(silent -> Optional.empty()))
            .toList();
    return answers.stream().flatMap(answer -> call.await(answer).stream()).distinct().count() <= 1;
  }
}
