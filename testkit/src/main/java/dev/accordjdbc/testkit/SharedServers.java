package dev.accordjdbc.testkit;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** One server for each version and JVM, from where the settings say. */
final class SharedServers {
  private static final Map<CassandraVersion, Lazy<CassandraServer>> SERVERS =
      new ConcurrentHashMap<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(SharedServers::closeAll, "testkit-shutdown"));
  }

  private SharedServers() {}

  static CassandraServer get(CassandraVersion version) {
    return SERVERS.computeIfAbsent(version, key -> new Lazy<>(() -> open(key))).get();
  }

  private static CassandraServer open(CassandraVersion version) {
    Optional<String> address = Setting.ADDRESS.value(version);
    if (address.isPresent()) {
      return new GivenServer(
          version, Addresses.parse(Setting.ADDRESS.property(version), address.get()));
    }
    if (!Setting.CONTAINERS.isOn()) {
      return LocalCluster.builder(version).start();
    }
    try {
      return ContainerServer.start(version);
    } catch (NoClassDefFoundError e) {
      throw new IllegalStateException(
          "Containers need org.testcontainers:testcontainers-cassandra on the test class path.", e);
    }
  }

  private static void closeAll() {
    SERVERS.values().forEach(server -> server.take().ifPresent(CassandraServer::close));
  }
}
