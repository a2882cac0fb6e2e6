package dev.accordjdbc.internal.cluster.connect;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.session.ProgrammaticArguments;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import dev.accordjdbc.internal.options.UserClasses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens a session. */
public final class Connector {
  private static final Logger LOG = LoggerFactory.getLogger(Connector.class);

  private Connector() {}

  /** Connects, or fails with the cause. The consumer hears of each keyspace that changes. */
  public static CqlSession connect(Settings settings, Consumer<String> schemaChanges) {
    CqlSessionBuilder builder =
        new CqlSessionBuilder() {
          @Override
          protected DriverContext buildContext(
              DriverConfigLoader loader, ProgrammaticArguments arguments) {
            return new SessionContext(loader, arguments, schemaChanges);
          }
        };
    CqlSession session;
    try {
      builder.withConfigLoader(SessionConfig.of(settings));
      if (!settings.driverConfig().isEmpty()) {
        builder.withClassLoader(UserClasses.forJavaDriver());
      }
      locate(builder, settings);
      signIn(builder, settings);
      // Not build(), which returns to an interrupted caller and leaves the session open.
      session = builder.buildAsync().toCompletableFuture().join();
    } catch (RuntimeException e) {
      throw ConnectErrors.explain(e, settings);
    }
    checkDatacenter(session, settings);
    return session;
  }

  /** Closes at once: nobody is left to wait for the reply to an abandoned request. */
  public static void disconnect(CqlSession session) {
    // From any other thread, the call races with the end of this executor and logs an error.
    ((SessionContext) session.getContext())
        .getNettyOptions()
        .adminEventExecutorGroup()
        .execute(session::forceCloseAsync);
    session.closeFuture().toCompletableFuture().join();
  }

  private static void locate(CqlSessionBuilder builder, Settings settings) {
    Path bundle = settings.find(Option.SECURE_CONNECT_BUNDLE);
    if (bundle != null) {
      if (!Files.isRegularFile(bundle)) {
        throw Failure.CANNOT_CONNECT.because(
            "The secureConnectBundle " + bundle + " is not a file.");
      }
      builder.withCloudSecureConnectBundle(bundle);
      return;
    }
    if (!settings.hosts().isEmpty()) {
      builder.addContactPoints(resolve(settings.hosts()));
    } else if (!settings.driverConfig().hasPath("basic.contact-points")
        && !settings.driverConfig().hasPath("basic.cloud.secure-connect-bundle")) {
      throw Failure.CANNOT_CONNECT.because(
          "The URL names no host. Name one, or give a secureConnectBundle or a configFile with contact points.");
    }
    if (Tls.isAskedFor(settings)) {
      builder.withSslEngineFactory(Tls.engines(settings));
    }
  }

  /** Every address of every host. One name that does not resolve is no worse than one node down. */
  private static List<InetSocketAddress> resolve(List<InetSocketAddress> hosts) {
    List<InetSocketAddress> addresses = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    for (InetSocketAddress host : hosts) {
      try {
        for (InetAddress address : InetAddress.getAllByName(host.getHostString())) {
          addresses.add(new InetSocketAddress(address, host.getPort()));
        }
      } catch (UnknownHostException e) {
        unknown.add(host.getHostString());
      }
    }
    if (addresses.isEmpty()) {
      throw Failure.CANNOT_CONNECT.because(
          "Unknown host " + String.join(", ", unknown) + ". Check the name in the URL.");
    }
    if (!unknown.isEmpty()) {
      LOG.warn("Skipping hosts that do not resolve: {}", unknown);
    }
    return addresses;
  }

  private static void signIn(CqlSessionBuilder builder, Settings settings) {
    String user = settings.find(Option.USER);
    String password = settings.find(Option.PASSWORD);
    if (user != null) {
      builder.withAuthProvider(new PasswordSignIn(user, requireNonNullElse(password, "")));
    }
  }

  /** The Java driver would connect, and then find no node for any request. */
  private static void checkDatacenter(CqlSession session, Settings settings) {
    String wanted = settings.find(Option.LOCAL_DATACENTER);
    Set<String> known =
        session.getMetadata().getNodes().values().stream()
            .map(Node::getDatacenter)
            .filter(Objects::nonNull)
            .collect(Collectors.toCollection(TreeSet::new));
    if (wanted != null && !known.contains(wanted)) {
      disconnect(session);
      throw Failure.CANNOT_CONNECT.because(
          "The cluster has no data centre named "
              + wanted
              + ". Set localDatacenter to one of "
              + known
              + ", or leave it out.");
    }
  }
}
