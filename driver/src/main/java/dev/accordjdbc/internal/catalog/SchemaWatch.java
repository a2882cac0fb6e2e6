package dev.accordjdbc.internal.catalog;

import com.datastax.oss.driver.api.core.metadata.Node;
import dev.accordjdbc.internal.cluster.Cluster;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Catches the catalog up with the cluster on demand, for a caller that cannot rely on having heard
 * every schema event.
 */
public final class SchemaWatch {
  private final ClusterCatalog catalog;
  private final SchemaQueries queries;
  private final AtomicLong generation = new AtomicLong();
  private @Nullable UUID version;

  private SchemaWatch(Cluster cluster) {
    catalog = ClusterCatalog.of(cluster);
    queries = new SchemaQueries(cluster.cqlSession());
  }

  public static SchemaWatch of(Cluster cluster) {
    return cluster.shared(SchemaWatch.class, SchemaWatch::new);
  }

  /** A definition found after this call belongs to this generation or to a later one. */
  public long generation() {
    return generation.get();
  }

  /**
   * Gives the first generation whose definitions hold every change that the nodes have agreed on.
   *
   * @param live a node that has just answered
   */
  public CompletableFuture<Long> catchUp(@Nullable Node live) {
    return queries.version(live).thenApply(this::reach);
  }

  private synchronized long reach(UUID current) {
    if (!current.equals(version)) {
      version = current;
      catalog.invalidate();
      generation.incrementAndGet();
    }
    return generation.get();
  }
}
