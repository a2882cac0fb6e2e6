package dev.accordjdbc.conformance.faults;

import dev.accordjdbc.conformance.workload.Events;
import dev.accordjdbc.testkit.CassandraExtension;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A proxy and the connections through it, which share a session that no other test uses. */
final class Rig implements AutoCloseable {
  final FaultProxy proxy;
  final Events events = new Events();

  private final String url;
  private final List<Connection> connections = new ArrayList<>();

  Rig(CassandraExtension db, String options) throws IOException {
    proxy = new FaultProxy(db);
    url = proxy.url(options);
  }

  Connection connect() throws SQLException {
    Connection connection = events.connect(url);
    connections.add(connection);
    return connection;
  }

  @Override
  public void close() throws IOException, SQLException {
    try (proxy) {
      proxy.heal();
      for (Connection connection : connections) {
        connection.close();
      }
    }
  }
}
