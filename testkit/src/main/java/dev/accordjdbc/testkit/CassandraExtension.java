package dev.accordjdbc.testkit;

import com.datastax.oss.driver.api.core.CqlSession;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives a JUnit test class a fresh keyspace on a real Cassandra. The server starts once for each
 * version and JVM. Register it in a static field:
 *
 * <pre>
 * &#64;RegisterExtension static CassandraExtension db = CassandraExtension.accord();
 * </pre>
 */
public final class CassandraExtension implements BeforeAllCallback, AfterAllCallback {
  private final CassandraVersion version;
  private final Lazy<TestKeyspace> keyspace;
  // Nested classes repeat the callbacks, and share the keyspace of the outermost.
  private final AtomicInteger openClasses = new AtomicInteger();
  private volatile String hint = "test";

  private CassandraExtension(CassandraVersion version) {
    this.version = version;
    this.keyspace = new Lazy<>(() -> CassandraServer.shared(version).createKeyspace(hint));
  }

  /** Cassandra 6 with Accord enabled. */
  public static CassandraExtension accord() {
    return of(CassandraVersion.V6_0);
  }

  /** A Cassandra without Accord: see {@link CassandraVersion#lwt()}. */
  public static CassandraExtension lwt() {
    return of(CassandraVersion.lwt());
  }

  /** A Cassandra of this version. */
  public static CassandraExtension of(CassandraVersion version) {
    return new CassandraExtension(version);
  }

  /** The JDBC URL of the keyspace. */
  public String url() {
    return keyspace.get().url();
  }

  /** The URL with options, given as {@code a=b&c=d}. */
  public String url(String options) {
    return keyspace.get().url(options);
  }

  /** The keyspace's name, which needs no quotes. */
  public String keyspace() {
    return keyspace.get().name();
  }

  /** A new connection in auto-commit, which the caller closes. */
  public Connection connect() throws SQLException {
    return keyspace.get().connect();
  }

  /** The first node's address for clients. */
  public InetSocketAddress address() {
    return server().address();
  }

  /** A shared session without a keyspace: see {@link CassandraServer#cql()}. */
  public CqlSession cql() {
    return server().cql();
  }

  /** The version that was asked for. */
  public CassandraVersion version() {
    return version;
  }

  /** The shared server, which starts if it has not. Do not close it. */
  public CassandraServer server() {
    return CassandraServer.shared(version);
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    if (openClasses.getAndIncrement() == 0) {
      hint = context.getRequiredTestClass().getSimpleName();
      keyspace.get();
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    // JUnit calls this even where an earlier extension failed and beforeAll never ran.
    if (openClasses.updateAndGet(open -> Math.max(0, open - 1)) == 0) {
      keyspace.take().ifPresent(TestKeyspace::close);
    }
  }

  @Override
  public String toString() {
    return "Cassandra " + version.series();
  }
}
