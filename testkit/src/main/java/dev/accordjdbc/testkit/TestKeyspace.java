package dev.accordjdbc.testkit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.Row;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** A keyspace with a unique name, made for one test or test class. */
public final class TestKeyspace implements AutoCloseable {
  private static final int MAX_HINT_LENGTH = 24;

  private final CassandraServer server;
  private final String name;

  private TestKeyspace(CassandraServer server, String name) {
    this.server = server;
    this.name = name;
  }

  static TestKeyspace create(CassandraServer server, String hint, int replicas) {
    String name = uniqueName(hint);
    server
        .cql()
        .execute(
            "CREATE KEYSPACE %s WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': %d}"
                .formatted(name, replicas));
    server.awaitSchemaAgreement();
    return new TestKeyspace(server, name);
  }

  /** A name that needs no quotes in CQL, SQL or a URL. */
  static String uniqueName(String hint) {
    String stem =
        hint.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "").replaceFirst("^\\d+", "");
    return (stem.isEmpty() ? "test" : stem.substring(0, Math.min(stem.length(), MAX_HINT_LENGTH)))
        + "_"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
  }

  /** Its name, which needs no quotes. */
  public String name() {
    return name;
  }

  /** The JDBC URL of the keyspace. */
  public String url() {
    return server.url() + "/" + name;
  }

  /** The URL with options, given as {@code a=b&c=d}. */
  public String url(String options) {
    return options.isEmpty() ? url() : url() + "?" + options;
  }

  /** A new connection in auto-commit, which the caller closes. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  /** Drops the keyspace, unless it will vanish with its server or the settings keep it. */
  @Override
  public void close() {
    if (server.outlivesTests() && !Setting.KEEP_KEYSPACES.isOn()) {
      drop();
    }
  }

  private void drop() {
    if (server.version().hasAccord()) {
      // Cassandra refuses to drop a keyspace that holds Accord tables.
      dropAll("MATERIALIZED VIEW", "SELECT view_name FROM system_schema.views");
      dropAll("TABLE", "SELECT table_name FROM system_schema.tables");
    }
    server.cql().execute("DROP KEYSPACE IF EXISTS " + name);
  }

  private void dropAll(String kind, String query) {
    for (Row row : server.cql().execute(query + " WHERE keyspace_name = ?", name).all()) {
      String object = CqlIdentifier.fromInternal(requireNonNull(row.getString(0))).asCql(false);
      server.cql().execute("DROP " + kind + " IF EXISTS " + name + "." + object);
    }
  }
}
