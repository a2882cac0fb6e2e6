package dev.accordjdbc.internal.catalog;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.ServerErrors;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends one CQL statement that changes the schema. */
final class SchemaChange {
  /** Dropping or truncating a table flushes it, which takes far longer than a write. */
  private static final Duration TIMEOUT = Duration.ofSeconds(70);

  private static final Duration AGREEMENT_TIMEOUT = Duration.ofSeconds(10);

  private static final Duration INDEX_TIMEOUT = Duration.ofSeconds(60);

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
      if (e.getCause() != null && ServerErrors.wroteNothing(e.getCause())) {
        throw e;
      }
      throw e.failure()
          .because(
              e.getMessage()
                  + " The schema change may still take effect: look before repeating it.",
              e);
    }
    // On Cassandra 6, what one node says of its peers' schema can be wrong.
    if (!await(
        AGREEMENT_TIMEOUT, () -> askEachNode(SchemaQueries.VERSION).distinct().count() <= 1)) {
      call.warn("The schema was changed, but not every live node holds the change yet.");
    }
  }

  void awaitIndex(TableName index) {
    SimpleStatement built =
        SimpleStatement.newInstance(
            "SELECT index_name FROM system.\"IndexInfo\" WHERE table_name = ? AND index_name = ?",
            index.keyspace(),
            index.name());
    if (!await(INDEX_TIMEOUT, () -> askEachNode(built).noneMatch(List::isEmpty))) {
      call.warn("The index " + index + " is still being built. Queries use it once it is ready.");
    }
  }

  /** Waits a while for a table that one node has announced to reach the others. */
  void awaitTable(TableName table, UUID id) {
    SimpleStatement known =
        SimpleStatement.newInstance(
            "SELECT id FROM system_schema.tables WHERE keyspace_name = ? AND table_name = ?",
            table.keyspace(),
            table.name());
    await(AGREEMENT_TIMEOUT, () -> askEachNode(known).allMatch(List.of(id)::equals));
  }

  private boolean await(Duration limit, BooleanSupplier done) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      Pause.of(Duration.ofMillis(25), call);
    }
    return true;
  }

  /** The first column of each live node's own answer. A node that gives none is left out. */
  private Stream<List<Object>> askEachNode(SimpleStatement local) {
    SimpleStatement query =
        local.setConsistencyLevel(ConsistencyLevel.ONE).setTimeout(Duration.ofSeconds(2));
    List<CompletionStage<Optional<List<Object>>>> answers =
        session.getMetadata().getNodes().values().stream()
            .filter(node -> node.getState() == NodeState.UP && node.getOpenConnections() > 0)
            .map(
                node ->
                    session
                        .executeAsync(query.setNode(node))
                        .thenApply(
                            rows ->
                                Optional.of(
                                    Stream.ofNullable(rows.one())
                                        .map(row -> row.getObject(0))
                                        .toList()))
                        .exceptionally(silent -> Optional.empty()))
            .toList();
    return answers.stream().flatMap(answer -> call.await(answer).stream());
  }
}
