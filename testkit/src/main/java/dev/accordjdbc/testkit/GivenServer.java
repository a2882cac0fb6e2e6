package dev.accordjdbc.testkit;

import java.net.InetSocketAddress;
import java.util.List;

/** A server that someone else runs. */
final class GivenServer extends CassandraServer {
  GivenServer(CassandraVersion version, List<InetSocketAddress> addresses) {
    super(version, addresses, false);
  }

  @Override
  boolean outlivesTests() {
    return true;
  }

  @Override
  void stop() {}
}
