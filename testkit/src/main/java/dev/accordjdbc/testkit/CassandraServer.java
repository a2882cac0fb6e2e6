package dev.accordjdbc.testkit;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import java.net.InetSocketAddress;
import java.util.List;

/** A running Cassandra: a {@link LocalCluster}, a container, or one at a given address. */
public abstract class CassandraServer implements AutoCloseable {
  private static final int MAX_REPLICAS = 3;

  private final CassandraVersion version;
  private final List<InetSocketAddress> addresses;
  private final Lazy<CqlSession> session;

  CassandraServer(
      CassandraVersion version, List<InetSocketAddress> addresses, boolean asksForPasswords) {
    this.version = version;
    this.addresses = addresses;
    this.session = new Lazy<>(() -> AdminSession.open(addresses, asksForPasswords));
  }

  /**
   * The one server of this version that the whole JVM shares. It starts on the first call and stops
   * when the JVM ends, so do not close it.
   */
  public static CassandraServer shared(CassandraVersion version) {
    return SharedServers.get(version);
  }

  /** The version that it was started as, or given for. */
  public final CassandraVersion version() {
    return version;
  }

  /** The first node's address for clients. */
  public final InetSocketAddress address() {
    return addresses.get(0);
  }

  /** Every node's address for clients. */
  public final List<InetSocketAddress> addresses() {
    return addresses;
  }

  /** A JDBC URL with every node and no keyspace. */
  public final String url() {
    return addresses.stream().map(Addresses::format).collect(joining(",", "jdbc:accord://", ""));
  }

  /**
   * A session of Cassandra's Java driver, to act as another client would. It has no keyspace, uses
   * QUORUM and server timestamps, and is closed with the server.
   */
  public final CqlSession cql() {
    return session.get();
  }

  /** Creates an empty keyspace whose name starts with the hint, with up to three replicas. */
  public final TestKeyspace createKeyspace(String hint) {
    return TestKeyspace.create(this, hint, Math.min(addresses.size(), MAX_REPLICAS));
  }

  /**
   * Waits until every running node has the same schema. Call it after DDL through {@link #cql()} on
   * several nodes: on Cassandra 6 the Java driver reports agreement before they have.
   */
  public final void awaitSchemaAgreement() {
    AdminSession.awaitSchemaAgreement(cql());
  }

  /** Stops the server and deletes its data, if the testkit started it. */
  @Override
  public final void close() {
    try {
      session.take().ifPresent(CqlSession::forceCloseAsync);
    } finally {
      stop();
    }
  }

  /** Whether the data is still there after {@link #close()}. */
  abstract boolean outlivesTests();

  abstract void stop();
}
