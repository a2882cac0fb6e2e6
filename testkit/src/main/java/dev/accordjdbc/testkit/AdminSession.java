package dev.accordjdbc.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/** Opens the testkit's own session. */
final class AdminSession {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration POLL = Duration.ofMillis(20);
  private static final String DEFAULT_SUPERUSER = "cassandra";

  private AdminSession() {}

  static CqlSession open(List<InetSocketAddress> addresses, boolean asksForPasswords) {
    DriverConfigLoader config =
        DriverConfigLoader.programmaticBuilder()
            .withString(DefaultDriverOption.SESSION_NAME, "testkit")
            .withString(
                DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
            .withString(DefaultDriverOption.PROTOCOL_VERSION, "V5")
            // Accord refuses LOCAL levels, and a client's timestamp can jam one of its keys.
            .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "QUORUM")
            .withString(
                DefaultDriverOption.TIMESTAMP_GENERATOR_CLASS, "ServerSideTimestampGenerator")
            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, PATIENCE)
            .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, PATIENCE)
            .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, PATIENCE)
            .withDuration(DefaultDriverOption.RECONNECTION_MAX_DELAY, Duration.ofSeconds(2))
            .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
            .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
            .withBoolean(DefaultDriverOption.NETTY_DAEMON, true)
            .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1)
            .build();
    CqlSessionBuilder builder =
        CqlSession.builder().addContactPoints(addresses).withConfigLoader(config);
    if (asksForPasswords) {
      builder.withAuthCredentials(DEFAULT_SUPERUSER, DEFAULT_SUPERUSER);
    }
    return builder.build();
  }

  static void awaitSchemaAgreement(CqlSession session) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (schemaVersions(session).size() > 1) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException(
            "The nodes' schemas still differ after " + PATIENCE.toSeconds() + " s.");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  /** Asks each node itself, because what a node says of its peers can be ahead of them. */
  private static Set<UUID> schemaVersions(CqlSession session) {
    SimpleStatement query = SimpleStatement.newInstance("SELECT schema_version FROM system.local");
    return session.getMetadata().getNodes().values().stream()
        .filter(node -> node.getState() == NodeState.UP && node.getOpenConnections() > 0)
        .map(node -> requireNonNull(session.execute(query.setNode(node)).one()).getUuid(0))
        .collect(toSet());
  }
}
