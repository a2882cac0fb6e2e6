package dev.accordjdbc.internal.engine.commit;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Levels;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.cluster.ServerErrors;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Sends writes that check nothing, as plain CQL. */
public final class BlindWriter {
  /** The server warns of a batch with more partitions or bytes than these. */
  private static final int PARTITIONS_PER_BATCH = 10;

  private static final int BYTES_PER_BATCH = 3 * 1024;
  private static final int CELL_OVERHEAD = 24;
  private static final int REQUESTS_IN_FLIGHT = 64;

  /** Statements for the same replicas. */
  private static final class Bundle {
    final List<BatchableStatement<?>> statements = new ArrayList<>();
    long bytes;
  }

  private final Cluster cluster;
  private final Requests requests;
  private final Call call;

  public BlindWriter(Cluster cluster, Call call) {
    this.cluster = cluster;
    this.requests = Requests.of(cluster);
    this.call = call;
  }

  /**
   * Writes different rows of one table, many at once. If it fails, any of them may be written.
   *
   * @return the CQL of the first
   */
  public String writeAll(List<Change> changes) {
    Table table = changes.get(0).target().table();
    List<BoundStatement> statements = changes.stream().map(this::bind).toList();
    BoundStatement first = statements.get(0);
    if (changes.size() == 1) {
      requests.write(atLevel(first, table), call);
      return first.getPreparedStatement().getQuery();
    }
    sendAll(bundle(statements, table));
    return first.getPreparedStatement().getQuery();
  }

  /**
   * Sends each request once, many at a time, and no more after one has failed. The failure is
   * COMMIT_UNKNOWN unless the server turned down all that were sent.
   */
  public void sendAll(List<Statement<?>> writes) {
    call.checkAlive();
    Deque<CompletableFuture<AsyncResultSet>> inFlight = new ArrayDeque<>();
    Iterator<Statement<?>> unsent = writes.iterator();
    RuntimeException failure = null;
    boolean mayHaveWritten = false;
    while (!inFlight.isEmpty() || (failure == null && unsent.hasNext())) {
      if (failure == null && unsent.hasNext() && inFlight.size() < REQUESTS_IN_FLIGHT) {
        inFlight.add(requests.send(unsent.next().setIdempotent(false)));
        continue;
      }
      try {
        Requests.noteWarnings(inFlight.remove().join(), call);
        mayHaveWritten = true;
      } catch (CompletionException | CancellationException e) {
        failure = failure == null ? e : failure;
        mayHaveWritten |= !ServerErrors.wroteNothing(e);
      }
    }
    if (failure != null) {
      throw mayHaveWritten ? ServerErrors.unknownOutcome(failure) : ServerErrors.translate(failure);
    }
  }

  /** If none of the writes was taken, sends them one by one, which finds the one at fault. */
  public static <T> void togetherOrInTurn(List<T> writes, Consumer<List<T>> send) {
    try {
      send.accept(writes);
    } catch (DbException e) {
      if (e.failure() == Failure.COMMIT_UNKNOWN || writes.size() == 1) {
        throw e;
      }
      writes.forEach(write -> send.accept(List.of(write)));
    }
  }

  /** Writes to different rows of one table, in as few requests as the server takes gladly. */
  public List<Statement<?>> bundle(List<? extends BatchableStatement<?>> statements, Table table) {
    TokenMap tokens = cluster.cqlSession().getMetadata().getTokenMap().orElse(null);
    CqlIdentifier keyspace = CqlIdentifier.fromInternal(table.name().keyspace());
    Map<Set<Node>, Bundle> open = new HashMap<>();
    List<Bundle> bundles = new ArrayList<>();
    for (BatchableStatement<?> statement : statements) {
      long bytes = size(statement);
      ByteBuffer key = statement.getRoutingKey();
      Set<Node> replicas =
          tokens == null || key == null ? Set.of() : tokens.getReplicas(keyspace, key);
      Bundle bundle = open.get(replicas);
      if (bundle == null
          || bundle.statements.size() == PARTITIONS_PER_BATCH
          || bundle.bytes + bytes > BYTES_PER_BATCH) {
        bundle = new Bundle();
        open.put(replicas, bundle);
        bundles.add(bundle);
      }
      bundle.statements.add(statement);
      bundle.bytes += bytes;
    }
    return bundles.stream()
        .map(bundle -> atLevel(statement(bundle, table), table))
        .collect(Collectors.toList());
  }

  private static long size(BatchableStatement<?> statement) {
    if (statement instanceof SimpleStatement text) {
      return text.getQuery().length();
    }
    long bytes = 0;
    for (ByteBuffer value : ((BoundStatement) statement).getValues()) {
      bytes += CELL_OVERHEAD + (value == null ? 0 : value.remaining());
    }
    return bytes;
  }

  private static Statement<?> statement(Bundle bundle, Table table) {
    return bundle.statements.size() == 1
        ? bundle.statements.get(0)
        : BatchStatement.newInstance(
            table.hasCounters() ? BatchType.COUNTER : BatchType.UNLOGGED, bundle.statements);
  }

  private Statement<?> atLevel(Statement<?> statement, Table table) {
    boolean accord = table.storage().isAccord();
    return statement
        .setConsistencyLevel(Levels.forTable(cluster.settings(), accord))
        .setNode(requests.coordinator(accord));
  }

  private BoundStatement bind(Change change) {
    Request request = new Request();
    change.write(request);
    return Requests.bind(requests.prepare(request.text().toString(), call), request.values())
        .build();
  }
}
