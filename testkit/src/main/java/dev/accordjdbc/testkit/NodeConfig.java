package dev.accordjdbc.testkit;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** A node's cassandra.yaml. A key with dots, such as {@code accord.enabled}, names a nested one. */
final class NodeConfig {
  private final Map<String, Object> root = new LinkedHashMap<>();

  /** The settings of node {@code index} of {@code nodes}, which share the ring evenly. */
  NodeConfig(
      CassandraVersion version,
      int index,
      int nodes,
      InetSocketAddress client,
      InetSocketAddress internode,
      InetSocketAddress seed) {
    set("cluster_name", "testkit-" + seed.getPort());
    set("partitioner", "org.apache.cassandra.dht.Murmur3Partitioner");
    set("num_tokens", 1);
    set(
        "initial_token",
        Long.toString(Long.MIN_VALUE + 1 + Long.divideUnsigned(-1, nodes) * index));
    set("auto_bootstrap", false);
    set("endpoint_snitch", "SimpleSnitch");
    set(
        "seed_provider",
        List.of(
            Map.of(
                "class_name",
                "org.apache.cassandra.locator.SimpleSeedProvider",
                "parameters",
                List.of(Map.of("seeds", Addresses.format(seed))))));
    set("listen_address", internode.getAddress().getHostAddress());
    set("storage_port", internode.getPort());
    set("rpc_address", client.getAddress().getHostAddress());
    set("native_transport_port", client.getPort());
    set("start_native_transport", true);
    set("commitlog_sync", "periodic");
    set("commitlog_sync_period", "10000ms");
    set("auto_snapshot", false);
    set("materialized_views_enabled", true);
    // A build machine can stall for longer than the default 2 s.
    set("write_request_timeout", "10s");
    set("read_request_timeout", "10s");
    if (version.hasAccord()) {
      set("accord.enabled", true);
      // On 6.0-alpha2 a DROP TABLE that meets a metadata snapshot deadlocks all later DDL.
      set("metadata_snapshot_frequency", Integer.MAX_VALUE);
      // Without it a node refuses to start after kill -9.
      set("accord.journal.stop_marker_failure_policy", "ALLOW_UNSAFE_STARTUP");
    }
  }

  /** Sets a key, or with null leaves it to Cassandra's default. A map is merged key by key. */
  void set(String key, @Nullable Object value) {
    set(root, key, value);
  }

  private static void set(Map<String, Object> map, String key, @Nullable Object value) {
    int dot = key.indexOf('.');
    if (dot >= 0) {
      set(child(map, key.substring(0, dot)), key.substring(dot + 1), value);
    } else if (value instanceof Map<?, ?> entries) {
      entries.forEach((name, nested) -> set(child(map, key), String.valueOf(name), nested));
    } else if (value == null) {
      map.remove(key);
    } else {
      map.put(key, value instanceof Path path ? path.toAbsolutePath().toString() : value);
    }
  }

  @SuppressWarnings("unchecked") // every nested map is made here
  private static Map<String, Object> child(Map<String, Object> map, String key) {
    if (map.get(key) instanceof Map<?, ?> existing) {
      return (Map<String, Object>) existing;
    }
    Map<String, Object> child = new LinkedHashMap<>();
    map.put(key, child);
    return child;
  }

  boolean asksForPasswords() {
    return String.valueOf(root.get("authenticator")).contains("PasswordAuthenticator");
  }

  String toYaml() {
    return new Yaml().dump(root);
  }
}
