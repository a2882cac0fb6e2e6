package dev.accordjdbc.internal.engine.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.Bound;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Asks the server for some columns of one table at one consistency level. Shared by threads. */
public final class ServerReader {
  private static final int MAX_KEY_BYTES = 65_535;
  private static final int MOST_READERS = 2_000;

  private record Shape(Table table, BitSet columns, ConsistencyLevel level) {}

  /** The readers of one cluster. */
  public static final class Source {
    private final Cluster cluster;
    private final Cache<Shape, ServerReader> readers =
        Caffeine.newBuilder().maximumSize(MOST_READERS).executor(Runnable::run).build();

    private Source(Cluster cluster) {
      this.cluster = cluster;
    }

    public static Source of(Cluster cluster) {
      return cluster.shared(Source.class, Source::new);
    }

    /** Its rows hold the key and these columns. */
    public ServerReader reader(Table table, BitSet columns, ConsistencyLevel level) {
      ServerReader known = readers.getIfPresent(new Shape(table, columns, level));
      return known != null
          ? known
          : readers.get(
              new Shape(table, (BitSet) columns.clone(), level),
              shape -> new ServerReader(cluster, shape));
    }
  }

  /**
   * How a caller takes rows.
   *
   * @param limit the most rows that the server need return
   * @param streaming whether the caller is likely to read to the end
   */
  public record Paging(Call call, int pageSize, long limit, boolean streaming) {}

  private final Cluster cluster;
  private final TableQueries queries;
  private final Table table;
  private final RowCodec codec;
  private final Selection selection;

  private final PointReads points;

  private ServerReader(Cluster cluster, Shape shape) {
    this.cluster = cluster;

    table = shape.table();
    codec = RowCodec.of(table);
    selection = new Selection(table, shape.columns());
    queries = new TableQueries(Requests.of(cluster), table, shape.level());
    points = new PointReads(queries, selection);
  }

  public RowCodec codec() {
    return codec;
  }

  /** Whether the server could hold a row under this key. It refuses even to look for others. */
  public static boolean isStorable(Table table, List<ByteBuffer> key) {
    int partitionBytes = 0;
    for (int i = 0; i < key.size(); i++) {
      int size = key.get(i).remaining();
      partitionBytes += i < table.partitionKey().size() ? size : 0;
      if (size > MAX_KEY_BYTES || partitionBytes > MAX_KEY_BYTES) {
        return false;
      }
    }
    return partitionBytes > 0 || table.partitionKey().size() > 1;
  }

  /** Starts to read a row for each whole primary key; an absent one comes as null. */
  public List<CompletableFuture<@Nullable ByteBuffer @Nullable []>> rows(
      List<List<ByteBuffer>> keys) {
    List<CompletableFuture<@Nullable ByteBuffer @Nullable []>> rows = new ArrayList<>(keys.size());
    List<PointReads.Read> reads = new ArrayList<>(keys.size());
    for (List<ByteBuffer> key : keys) {
      CompletableFuture<@Nullable ByteBuffer @Nullable []> row = new CompletableFuture<>();
      rows.add(row);
      if (isStorable(table, key)) {
        reads.add(new PointReads.Read(key, row));
      } else {
        row.complete(null);
      }
    }
    points.submit(reads);
    return rows;
  }

  /**
   * Reads rows of one partition by whole primary key in one request, so at one moment. With no keys
   * it reads the first row, for the static values.
   */
  public StoredRows rowsOfPartition(
      List<List<ByteBuffer>> keys, List<ByteBuffer> partitionKey, Call call) {
    int split = table.partitionKey().size();
    StringBuilder cql = Where.key(selection.select(), table, split);
    List<ByteBuffer> values = new ArrayList<>(partitionKey);
    if (!table.clustering().isEmpty() && !keys.isEmpty()) {
      String tuple = table.clustering().stream().map(column -> "?").collect(joining(",", "(", ")"));
      cql.append(
              table.clustering().stream().map(Column::toCql).collect(joining(",", " AND (", ")")))
          .append(keys.stream().map(key -> tuple).collect(joining(",", " IN (", ")")));
      keys.forEach(key -> values.addAll(key.subList(split, key.size())));
    }
    return paged(
        cql,
        values,
        new Paging(call, Integer.MAX_VALUE, keys.isEmpty() ? 1 : TableRead.NO_LIMIT, false));
  }

  /** Starts to read adjacent rows. A partition with static values alone gives one partial row. */
  public StoredRows slice(Slice slice, boolean reversed, Paging paging) {
    List<ByteBuffer> values = codec.encodeKey(slice.prefix());
    if (!isStorable(table, values)) {
      return StoredRows.NONE;
    }
    StringBuilder cql = Where.key(selection.select(), table, values.size());
    Bound lower = slice.lower();
    Bound upper = slice.upper();
    if (lower != null) {
      restrict(cql, values, slice, Where.above(lower.inclusive()), lower.value());
    }
    if (upper != null) {
      restrict(cql, values, slice, Where.below(upper.inclusive()), upper.value());
    }
    if (reversed && !table.clustering().isEmpty()) {
      Column first = table.clustering().get(0);
      cql.append(" ORDER BY ").append(first.toCql()).append(first.descending() ? " ASC" : " DESC");
    }
    return paged(cql, values, paging);
  }

  public StoredRows scan(List<Access.IndexCondition> conditions, Paging paging) {
    return new ScanRequests(cluster, queries, selection, conditions, paging).start();
  }

  private void restrict(
      StringBuilder cql, List<ByteBuffer> values, Slice slice, String operator, Object value) {
    Column column = table.primaryKey().get(slice.prefix().size());
    cql.append(" AND ").append(column.toCql()).append(operator).append('?');
    values.add(requireNonNull(codec.encode(column.index(), value)));
  }

  private StoredRows paged(StringBuilder cql, List<ByteBuffer> values, Paging paging) {
    CompletableFuture<AsyncResultSet> first = queries.firstPage(cql, values, "", paging);
    return new PagedRows(selection, first, paging.call(), paging.streaming());
  }
}
