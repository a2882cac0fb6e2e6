package dev.accordjdbc.benchmarks.harness;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table that is made, filled and checked by a client that is no contender. */
public final class BenchTable {
  private static final int ROWS_PER_BATCH = 10;
  private static final int BATCHES_IN_FLIGHT = 32;
  private static final int RANGE_BITS = 8;

  private final CqlSession session;
  private final String name;
  private final @Nullable Node coordinator;

  BenchTable(
      CqlSession session, String name, String columns, boolean accord, @Nullable Node coordinator) {
    this.coordinator = coordinator;
    this.session = session;
    this.name = name;
    session.execute(
        "CREATE TABLE "
            + name
            + " ("
            + columns
            + ")"
            + (accord ? " WITH transactional_mode = 'full'" : ""));
  }

  /** Inserts rows numbered from 0, with the values that the function gives for the columns. */
  public BenchTable fill(String columns, int rows, IntFunction<List<?>> values) {
    PreparedStatement insert =
        session.prepare(
            "INSERT INTO "
                + name
                + " ("
                + columns
                + ") VALUES ("
                + columns.replaceAll("\\w+", "?")
                + ")");
    Deque<CompletableFuture<?>> inFlight = new ArrayDeque<>();
    for (int first = 0; first < rows; first += ROWS_PER_BATCH) {
      BatchStatementBuilder batch = BatchStatement.builder(BatchType.UNLOGGED);
      for (int row = first; row < Math.min(rows, first + ROWS_PER_BATCH); row++) {
        batch.addStatement(insert.bind(values.apply(row).toArray()));
      }
      inFlight.add(session.executeAsync(batch.setNode(coordinator).build()).toCompletableFuture());
      if (inFlight.size() == BATCHES_IN_FLIGHT) {
        inFlight.remove().join();
      }
    }
    inFlight.forEach(CompletableFuture::join);
    return this;
  }

  /**
   * Of a table keyed by id. In narrow ranges, since Accord times out on a wide one of a large
   * table.
   */
  public Stream<Row> rows(String columns) {
    String query =
        "SELECT " + columns + " FROM " + name + " WHERE token(id) >= ? AND token(id) <= ?";
    long width = 1L << (Long.SIZE - RANGE_BITS);
    return LongStream.range(0, 1 << RANGE_BITS)
        .mapToObj(
            range -> SimpleStatement.newInstance(query, range * width, range * width + (width - 1)))
        .map(range -> session.execute(range.setNode(coordinator)))
        .flatMap(rows -> rows.all().stream());
  }
}
