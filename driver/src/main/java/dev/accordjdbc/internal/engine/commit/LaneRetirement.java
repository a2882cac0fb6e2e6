package dev.accordjdbc.internal.engine.commit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Stops every client, however long it was paused, from committing under rules that have changed.
 *
 * <p>A block applies only on an open lane. So once the lanes are retired, a client must make a new
 * one, which it follows by catching up with the schema. A retired lane keeps its receipt.
 */
public final class LaneRetirement {

  private LaneRetirement() {}

  /**
   * Call it after a table's rule is published. A commit uses a lane of the first keyspace that it
   * writes, so those of other keyspaces are retired too.
   *
   * @param bound the keyspaces of the tables that the rule is about
   */
  public static void retireAll(Cluster cluster, Set<String> bound, Call call) {
    for (String keyspace : ClusterCatalog.of(cluster).keyspacesWith(Lanes.TABLE)) {
      TableName lanes = new TableName(keyspace, Lanes.TABLE);
      try {
        retire(Housekeeping.of(cluster), lanes.toCql(), call);
      } catch (DbException e) {
        call.checkAlive();
        String problem =
            "A new rule reaches paused clients through "
                + lanes
                + ", which could not be read and changed. "
                + e.getMessage();
        if (bound.contains(keyspace)) {
          throw e.failure().because(problem, e);
        }
        // Another keyspace may be closed to this role, or live on nodes that are down.
        call.warn(problem);
      }
    }
  }

  private static void retire(Housekeeping housekeeping, String table, Call call) {
    String scan = "SELECT aj_lane, " + Lanes.OPEN + " FROM " + table;
    String retire = "DELETE " + Lanes.OPEN + " FROM " + table + " WHERE aj_lane = ?";
    AsyncResultSet page = call.await(housekeeping.send(scan));
    while (true) {
      List<CompletableFuture<AsyncResultSet>> sent = new ArrayList<>();
      for (Row lane : page.currentPage()) {
        if (!lane.isNull(1)) {
          sent.add(housekeeping.send(retire, requireNonNull(lane.getUuid(0))));
        }
      }
      sent.forEach(call::await);
      if (!page.hasMorePages()) {
        return;
      }
      page = call.await(page.fetchNextPage());
    }
  }
}
