package dev.accordjdbc.internal.engine.read;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Starts one read that names no partition, and chooses its token ranges. */
final class ScanRequests {
  private static final int RANGES_AT_ONCE = 4;

  /** The partitions in one range of an Accord table: about a page, within these bounds. */
  private static final int FEWEST_PARTITIONS = 512;

  private static final int MOST_PARTITIONS = 4_000;

  /** An index returns few of a range's rows, so its ranges are wider and their number bounded. */
  private static final int INDEX_WIDENING = 8;

  private static final int MOST_INDEX_RANGES = 256;

  private final Cluster cluster;
  private final Selection selection;
  private final Table table;
  private final TableQueries queries;
  private final List<Access.IndexCondition> conditions;
  private final ServerReader.Paging paging;

  ScanRequests(
      Cluster cluster,
      TableQueries queries,
      Selection selection,
      List<Access.IndexCondition> conditions,
      ServerReader.Paging paging) {
    this.cluster = cluster;
    this.selection = selection;
    this.queries = queries;
    this.conditions = conditions;
    this.paging = paging;
    table = selection.table();
  }

  StoredRows start() {
    TokenMap tokens = cluster.cqlSession().getMetadata().getTokenMap().orElse(null);
    if (tokens == null
        || !tokens.getPartitionerName().endsWith("Murmur3Partitioner")
        || table.definition().sort() == Table.Sort.VIRTUAL) {
      return read(List.of());
    }
    long ranges = queries.throughAccord() ? rangesForAccord() : 1;
    if (ranges > 1) {
      return new TokenRanges(
          Long.MIN_VALUE, ranges, paging.streaming() ? RANGES_AT_ONCE : 1, this::read);
    }
    return conditions.isEmpty() && paging.streaming()
        ? new TableScan(
            selection,
            tokens,
            send(List.of()),
            after -> new TokenRanges(after, RANGES_AT_ONCE, RANGES_AT_ONCE, this::read),
            paging.call())
        : read(List.of());
  }

  /**
   * For every page, Accord loads its record of each key in the rest of the range, however few rows
   * are wanted. Over the whole ring that takes time that grows with the square of the table.
   */
  private long rangesForAccord() {
    long partitions = PartitionCounts.of(cluster).estimate(queries, paging.call());
    long wanted =
        conditions.isEmpty() ? Math.min(paging.pageSize(), paging.limit()) : paging.pageSize();
    long ranges = partitions / Math.max(FEWEST_PARTITIONS, Math.min(wanted, MOST_PARTITIONS));
    return 1
        + (conditions.isEmpty() ? ranges : Math.min(ranges / INDEX_WIDENING, MOST_INDEX_RANGES));
  }

  private PagedRows read(List<ByteBuffer> bounds) {
    return new PagedRows(selection, send(bounds), paging.call(), paging.streaming());
  }

  /** Asks for the range between the bounds, or with none for the whole ring. */
  private CompletableFuture<AsyncResultSet> send(List<ByteBuffer> bounds) {
    StringBuilder cql = selection.select();
    List<ByteBuffer> values = new ArrayList<>(bounds);
    if (!bounds.isEmpty()) {
      cql.append(" WHERE ").append(TokenRanges.condition(table));
    }
    for (Access.IndexCondition condition : conditions) {
      Column column = condition.column();
      cql.append(values.isEmpty() ? " WHERE " : " AND ").append(column.toCql());
      cql.append(condition.operator()).append('?');
      values.add(requireNonNull(RowCodec.of(table).encode(column.index(), condition.value())));
    }
    return queries.firstPage(cql, values, conditions.isEmpty() ? "" : " ALLOW FILTERING", paging);
  }
}
