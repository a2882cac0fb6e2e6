package dev.accordjdbc.benchmarks.harness;

import dev.accordjdbc.testkit.CassandraServer;
import dev.accordjdbc.testkit.CassandraVersion;
import dev.accordjdbc.testkit.LocalCluster;
import org.jspecify.annotations.Nullable;

/** The servers of a run, each started when a case first needs it. */
public final class Servers implements AutoCloseable {
  private final int nodes;
  private @Nullable LocalCluster cluster;

  public Servers(int nodes) {
    this.nodes = nodes;
  }

  public CassandraServer get(CassandraVersion version) {
    if (nodes == 1) {
      return CassandraServer.shared(version);
    }
    if (cluster == null || cluster.version() != version) {
      close();
      cluster = LocalCluster.builder(version).nodes(nodes).start();
    }
    return cluster;
  }

  @Override
  public void close() {
    if (cluster != null) {
      cluster.close();
    }
  }
}
