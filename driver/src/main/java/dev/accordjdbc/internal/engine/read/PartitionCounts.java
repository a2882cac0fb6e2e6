package dev.accordjdbc.internal.engine.read;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/**
 * Estimates how many partitions a table has from a sliver of the ring. The server's own figure is
 * minutes old.
 */
final class PartitionCounts {
  /** Short, so that a table that is being loaded is not taken for a small one. */
  private static final Duration GOOD_FOR = Duration.ofSeconds(2);

  /**
   * The slivers are one part in 2 to the power of these. The wider is read only where it is cheap.
   */
  private static final int NARROW = 20;

  private static final int WIDE = 10;
  private static final int ENOUGH_TO_JUDGE = 4;
  private static final int MOST_COUNTED = 1_000;

  private final Cache<Table, Long> counts =
      Caffeine.newBuilder().expireAfterWrite(GOOD_FOR).executor(Runnable::run).build();

  private PartitionCounts() {}

  static PartitionCounts of(Cluster cluster) {
    return cluster.shared(PartitionCounts.class, unused -> new PartitionCounts());
  }

  long estimate(TableQueries queries, Call call) {
    Long count = counts.getIfPresent(queries.table());
    if (count == null) {
      long few = count(queries, NARROW, call);
      count = few >= ENOUGH_TO_JUDGE ? few << NARROW : count(queries, WIDE, call) << WIDE;
      counts.put(queries.table(), count);
    }
    return count;
  }

  private static long count(TableQueries queries, int bits, Call call) {
    Table table = queries.table();
    String cql =
        table.partitionKey().stream()
            .map(Column::toCql)
            .collect(
                joining(
                    ",",
                    "SELECT DISTINCT ",
                    " FROM " + table.name().toCql() + " WHERE " + TokenRanges.condition(table)));
    List<ByteBuffer> sliver = TokenRanges.bounds(0, 1L << (Long.SIZE - bits));
    return call.await(queries.send(cql, sliver, MOST_COUNTED)).remaining();
  }
}
