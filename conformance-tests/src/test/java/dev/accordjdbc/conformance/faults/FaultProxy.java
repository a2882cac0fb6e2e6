package dev.accordjdbc.conformance.faults;

import dev.accordjdbc.testkit.CassandraExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A loopback proxy for one Cassandra node that drops, delays and cuts the requests that a test
 * picks by their CQL. All else passes unchanged.
 */
final class FaultProxy implements AutoCloseable {
  private record Rule(Predicate<String> matches, Interception interception) {}

  private final CassandraExtension db;
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<ByteBuffer, String> prepared = new ConcurrentHashMap<>();
  private final Queue<Link> links = new ConcurrentLinkedQueue<>();
  private final Queue<Rule> rules = new ConcurrentLinkedQueue<>();
  private final Queue<String> requests = new ConcurrentLinkedQueue<>();
  private volatile Function<String, Optional<Interception>> standingRule = cql -> Optional.empty();

  private volatile boolean losingEvents;

  FaultProxy(CassandraExtension db) throws IOException {
    this.db = db;
    threads.execute(this::accept);
  }

  String url(String options) {
    return "jdbc:accord://%s:%d/%s?%s"
        .formatted(
            listener.getInetAddress().getHostAddress(),
            listener.getLocalPort(),
            db.keyspace(),
            options);
  }

  /** Gives the fault to the next request that matches. */
  Interception next(Predicate<String> matches, Fault fault) {
    Interception interception = new Interception(fault);
    rules.add(new Rule(matches, interception));
    return interception;
  }

  /** Asks about every other request from now on. */
  void always(Function<String, Optional<Interception>> rule) {
    standingRule = rule;
  }

  /** Gives the fault to every other request that matches from now on. */
  void always(Predicate<String> matches, Fault fault) {
    always(cql -> matches.test(cql) ? Optional.of(new Interception(fault)) : Optional.empty());
  }

  /** From now on the client hears of no schema change. */
  void loseEvents() {
    losingEvents = true;
  }

  /** Lets every request pass from now on. */
  void heal() {
    rules.clear();
    standingRule = cql -> Optional.empty();
  }

  /** How many requests that match have come, with or without a fault. */
  long count(Predicate<String> matches) {
    return requests.stream().filter(matches).count();
  }

  private Optional<Interception> faultFor(String cql) {
    requests.add(cql);
    return List.copyOf(rules).stream()
        .filter(rule -> rule.matches.test(cql) && rules.remove(rule))
        .findFirst()
        .map(Rule::interception)
        .or(() -> standingRule.apply(cql));
  }

  private void accept() {
    try {
      while (true) {
        Wire client = new Wire(listener.accept());
        Wire server = new Wire(new Socket(db.address().getAddress(), db.address().getPort()));
        Link link = new Link(client, server, prepared);
        links.add(link);
        threads.execute(() -> link.carryRequests(this::faultFor));
        threads.execute(() -> link.carryReplies(() -> losingEvents));
      }
    } catch (IOException | RejectedExecutionException closed) {
      links.forEach(Link::close);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
    links.forEach(Link::close);
  }
}
