package dev.accordjdbc.internal.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.internal.core.channel.DriverChannel;
import com.datastax.oss.driver.internal.core.context.InternalDriverContext;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.ServerErrors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Sends the catalog's queries. */
final class SchemaQueries {
  // DESCRIBE cannot go on to a second page once the schema has changed.
  private static final int PAGE_SIZE = 100_000;

  static final SimpleStatement VERSION =
      SimpleStatement.newInstance("SELECT schema_version FROM system.local WHERE key = 'local'")
          .setConsistencyLevel(ConsistencyLevel.ONE);

  private final CqlSession session;

  SchemaQueries(CqlSession session) {
    this.session = session;
  }

  /**
   * Asks the node that sends the schema events, if it answers. Another node may not yet hold a
   * change that has been announced, and its old definition would then be kept.
   */
  CompletableFuture<List<Row>> start(String cql, Object... values) {
    SimpleStatement query =
        SimpleStatement.newInstance(cql, values)
            .setConsistencyLevel(ConsistencyLevel.ONE)
            .setPageSize(PAGE_SIZE)
            .setIdempotent(true);
    return session
        .executeAsync(query.setNode(eventSource()))
        .exceptionallyCompose(
            error ->
                ServerErrors.unwrap(error) instanceof QueryValidationException
                    ? CompletableFuture.failedFuture(error)
                    : session.executeAsync(query))
        .thenCompose(page -> collect(page, new ArrayList<>()))
        .toCompletableFuture();
  }

  /** No rows if the server turns the query down: the object is gone, or is not ours to read. */
  CompletableFuture<Optional<List<Row>>> startOptional(String cql, Object... values) {
    return start(cql, values)
        .thenApply(Optional::of)
        .exceptionallyCompose(
            error ->
                ServerErrors.unwrap(error) instanceof QueryValidationException
                    ? CompletableFuture.completedFuture(Optional.empty())
                    : CompletableFuture.failedFuture(error));
  }

  /** Which schema the node that answers {@link #start} holds, or if it is slow, this live one. */
  CompletableFuture<UUID> version(@Nullable Node live) {
    return session
        .executeAsync(VERSION.setNode(eventSource()).setTimeout(Duration.ofSeconds(1)))
        .exceptionallyCompose(error -> session.executeAsync(VERSION.setNode(live)))
        .thenApply(rows -> requireNonNull(requireNonNull(rows.one()).getUuid(0)))
        .toCompletableFuture();
  }

  List<Row> rows(String cql, Object... values) {
    return await(start(cql, values));
  }

  static <T> T await(CompletionStage<T> stage) {
    return Call.unlimited().await(stage);
  }

  /** A text column's value, empty where it is null. */
  static String text(Row row, String column) {
    return requireNonNullElse(row.getString(column), "");
  }

  private static CompletionStage<List<Row>> collect(AsyncResultSet page, List<Row> rows) {
    page.currentPage().forEach(rows::add);
    return page.hasMorePages()
        ? page.fetchNextPage().thenCompose(next -> collect(next, rows))
        : CompletableFuture.completedFuture(rows);
  }

  private @Nullable Node eventSource() {
    DriverChannel channel =
        ((InternalDriverContext) session.getContext()).getControlConnection().channel();
    return channel == null
        ? null
        : session.getMetadata().findNode(channel.getEndPoint()).orElse(null);
  }
}
