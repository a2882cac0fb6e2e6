package dev.accordjdbc.internal.exec;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.List;

/** Finds the keyspace that a URL or a call names. */
final class Keyspaces {
  private Keyspaces() {}

  static String resolve(Cluster cluster, String name) {
    if (cluster
        .cqlSession()
        .getMetadata()
        .getKeyspace(CqlIdentifier.fromInternal(name))
        .isPresent()) {
      return name;
    }
    List<String> all = ClusterCatalog.of(cluster).keyspaces();
    List<String> alike =
        all.contains(name) ? List.of(name) : all.stream().filter(name::equalsIgnoreCase).toList();
    if (alike.size() != 1) {
      throw Failure.UNKNOWN_TABLE.because(
          "The keyspace "
              + name
              + " does not exist. Connect without a keyspace and run CREATE KEYSPACE first.");
    }
    return alike.get(0);
  }
}
