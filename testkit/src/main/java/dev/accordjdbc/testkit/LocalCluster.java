package dev.accordjdbc.testkit;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cassandra nodes in child JVMs on free loopback ports, for a test that needs its own settings or
 * faults. No process or file outlives {@link #close()}, or this JVM even if it is killed.
 *
 * <pre>{@code
 * try (LocalCluster cluster = LocalCluster.builder(CassandraVersion.V6_0).nodes(3).start()) {
 *   String url = cluster.createKeyspace("bank").url();
 *   cluster.node(1).kill();
 * }
 * }</pre>
 */
public final class LocalCluster extends CassandraServer {
  private final Workspace workspace;
  private final List<LocalNode> nodes;

  private LocalCluster(
      CassandraVersion version,
      Workspace workspace,
      List<LocalNode> nodes,
      boolean asksForPasswords) {
    super(version, nodes.stream().map(LocalNode::address).toList(), asksForPasswords);
    this.workspace = workspace;
    this.nodes = List.copyOf(nodes);
  }

  /** Describes a cluster of this version, to be started by {@link Builder#start()}. */
  public static Builder builder(CassandraVersion version) {
    return new Builder(version);
  }

  /** Every node, the seed first. */
  public List<LocalNode> nodes() {
    return nodes;
  }

  /** A node, counted from 0. */
  public LocalNode node(int index) {
    return nodes.get(index);
  }

  /** Kills every node, then starts them on their data and waits for them. */
  public void restart() {
    nodes.forEach(LocalNode::kill);
    node(0).relaunch();
    if (!version().hasAccord()) {
      // The others give up if the seed does not answer. With Accord it needs them to catch up.
      node(0).awaitClients();
    }
    nodes.stream().skip(1).forEach(LocalNode::relaunch);
    nodes.forEach(LocalNode::awaitClients);
  }

  @Override
  boolean outlivesTests() {
    return false;
  }

  @Override
  void stop() {
    workspace.close();
  }

  /** The size and settings of a cluster. */
  public static final class Builder {
    private final CassandraVersion version;
    private final List<Consumer<NodeConfig>> settings = new ArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private int size = 1;

    private Builder(CassandraVersion version) {
      this.version = version;
      Setting.JVM_OPTIONS
          .value()
          .map(text -> List.of(text.split("\\s+")))
          .ifPresent(jvmOptions::addAll);
    }

    /** How many nodes to start; one by default. */
    public Builder nodes(int count) {
      if (count < 1) {
        throw new IllegalArgumentException("A cluster needs at least one node, not " + count);
      }
      size = count;
      return this;
    }

    /**
     * Sets a key of cassandra.yaml on every node. Dots name a nested key. The value is a string,
     * number, boolean, path, list or map; null leaves the key to Cassandra's default.
     */
    public Builder yaml(String key, @Nullable Object value) {
      settings.add(config -> config.set(key, value));
      return this;
    }

    /** Adds options for every node's JVM. They override the testkit's, such as {@code -Xmx2g}. */
    public Builder jvmOptions(String... options) {
      jvmOptions.addAll(List.of(options));
      return this;
    }

    /** Makes every node sync its logs to disk before it answers, as a test that kills one needs. */
    public Builder durable() {
      if (version.hasAccord()) {
        yaml("accord.journal.flush_mode", "BATCH");
      }
      return yaml("commitlog_sync", "batch")
          .yaml("commitlog_sync_period", null)
          .jvmOptions("-Dcassandra.unsafesystem=false");
    }

    /** Starts the nodes in turn, and returns when all take clients. */
    public LocalCluster start() {
      JavaHome java = JavaHome.suiting(version);
      Workspace workspace = Unchecked.get(Workspace::new);
      try {
        return Unchecked.get(() -> startIn(workspace, java));
      } catch (RuntimeException e) {
        workspace.close();
        throw e;
      }
    }

    private LocalCluster startIn(Workspace workspace, JavaHome java)
        throws IOException, InterruptedException {
      List<Path> jars = ServerClasspath.of(version, workspace);
      InetSocketAddress seed = FreePorts.next();
      List<LocalNode> nodes = new ArrayList<>();
      boolean asksForPasswords = false;
      for (int i = 0; i < size; i++) {
        InetSocketAddress client = FreePorts.next();
        NodeConfig config =
            new NodeConfig(version, i, size, client, i == 0 ? seed : FreePorts.next(), seed);
        settings.forEach(setting -> setting.accept(config));
        asksForPasswords = config.asksForPasswords();
        Path folder = workspace.folder("node" + i);
        LocalNode node =
            new LocalNode(
                workspace, NodeCommand.prepare(java, jars, folder, config, jvmOptions), client);
        node.awaitClients();
        if (asksForPasswords && i == 0) {
          node.awaitSuperuser();
        }
        nodes.add(node);
      }
      return new LocalCluster(version, workspace, nodes, asksForPasswords);
    }
  }
}
