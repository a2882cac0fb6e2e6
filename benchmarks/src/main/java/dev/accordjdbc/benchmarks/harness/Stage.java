package dev.accordjdbc.benchmarks.harness;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.testkit.CassandraServer;
import dev.accordjdbc.testkit.TestKeyspace;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A case's keyspace, and the clients that its contenders use. All are closed with it. */
public final class Stage implements AutoCloseable {
  private static final String DRIVER = "accord-jdbc";
  private static final Duration TIMEOUT = Duration.ofSeconds(12);

  private final CassandraServer server;
  private final Arguments arguments;
  private final TestKeyspace keyspace;
  private final List<InetSocketAddress> addresses;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  /** Makes an operation from a pool or a URL. */
  public interface Factory<T> {
    Contender.Operation apply(T source) throws Exception;
  }

  public Stage(CassandraServer server, Arguments arguments) throws IOException {
    this.server = server;
    this.arguments = arguments;
    this.keyspace = own(server.createKeyspace("bench"));
    addresses =
        arguments.distance().isZero()
            ? server.addresses()
            : List.of(own(new Distance(server.address(), arguments.distance())).address());
  }

  /** Where contenders reach the first node. */
  public InetSocketAddress address() {
    return addresses.get(0);
  }

  public Arguments arguments() {
    return arguments;
  }

  public CassandraServer server() {
    return server;
  }

  public String keyspace() {
    return keyspace.name();
  }

  public <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  /** This driver under HikariCP, and again for each variant. The list may be added to. */
  public List<Contender> driver(int threads, Factory<DataSource> work) throws Exception {
    List<Contender> contenders = new ArrayList<>();
    if (!arguments.runs(DRIVER)) {
      return contenders;
    }
    contenders.add(new Contender(DRIVER, threads, work.apply(pool(url(""), threads))));
    for (String variant : arguments.variants()) {
      contenders.add(
          new Contender(DRIVER + " " + variant, threads, work.apply(pool(url(variant), threads))));
    }
    return contenders;
  }

  /** This driver beside ING's wrapper, without a pool. */
  public List<Contender> besideIng(double target, Factory<String> work) throws Exception {
    return List.of(
        new Contender(DRIVER, 1, work.apply(url(""))),
        new Contender("ING wrapper", 1, work.apply(ingUrl())).withTarget(target));
  }

  public Contender ing(int threads, Factory<DataSource> work) throws Exception {
    return new Contender("ING wrapper", threads, work.apply(pool(ingUrl(), threads)));
  }

  public String url(String options) {
    String hosts =
        addresses.stream()
            .map(node -> node.getHostString() + ":" + node.getPort())
            .collect(joining(","));
    String query =
        Stream.of(arguments.options(), options)
            .filter(part -> !part.isEmpty())
            .collect(joining("&"));
    return "jdbc:accord://" + hosts + "/" + keyspace() + (query.isEmpty() ? "" : "?" + query);
  }

  /** QUORUM, since Accord refuses the wrapper's default, and pages as large as this driver's. */
  private String ingUrl() {
    InetSocketAddress address = address();
    return "jdbc:cassandra://%s:%d/%s?localdatacenter=%s&consistency=QUORUM&fetchsize=5000&requesttimeout=%d"
        .formatted(
            address.getHostString(),
            address.getPort(),
            keyspace(),
            datacenter(),
            TIMEOUT.toMillis());
  }

  public DataSource pool(String url, int size) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(size);
    return own(new HikariDataSource(config));
  }

  /** A session for hand-written CQL, set up as Accord requires. */
  public CqlSession handWritten() {
    DriverConfigLoader config =
        DriverConfigLoader.programmaticBuilder()
            .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "QUORUM")
            .withString(
                DefaultDriverOption.TIMESTAMP_GENERATOR_CLASS, "ServerSideTimestampGenerator")
            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, TIMEOUT)
            .withInt(DefaultDriverOption.CONNECTION_MAX_REQUESTS, 30_000)
            .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
            .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
            .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
            .build();
    Node only = accordCoordinator();
    return own(
        CqlSession.builder()
            .withNodeDistanceEvaluator(
                (node, datacenter) ->
                    only == null || Objects.equals(only.getHostId(), node.getHostId())
                        ? null
                        : NodeDistance.IGNORED)
            .addContactPoints(addresses)
            .withLocalDatacenter(datacenter())
            .withKeyspace(keyspace())
            .withConfigLoader(config)
            .build());
  }

  /**
   * The node that this driver picks for Accord. The other clients keep to it too, since routing by
   * token would stall them for seconds. Null where there is no choice, or no Accord.
   */
  private @Nullable Node accordCoordinator() {
    Collection<Node> nodes = server.cql().getMetadata().getNodes().values();
    return nodes.size() > 1 && server.version().hasAccord()
        ? Collections.max(nodes, Comparator.comparing(node -> String.valueOf(node.getHostId())))
        : null;
  }

  private String datacenter() {
    Node node = server.cql().getMetadata().getNodes().values().iterator().next();
    return requireNonNull(node.getDatacenter());
  }

  public BenchTable table(String name, String columns, boolean accord) {
    BenchTable table =
        new BenchTable(
            server.cql(),
            keyspace() + "." + name,
            columns,
            accord,
            accord ? accordCoordinator() : null);
    server.awaitSchemaAgreement();
    return table;
  }

  @Override
  public void close() throws Exception {
    while (!resources.isEmpty()) {
      resources.pop().close();
    }
  }
}
