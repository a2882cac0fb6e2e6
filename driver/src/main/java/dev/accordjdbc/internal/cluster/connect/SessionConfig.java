package dev.accordjdbc.internal.cluster.connect;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.internal.core.config.typesafe.DefaultDriverConfigLoader;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.accordjdbc.internal.options.ConfigFile;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.util.Map;

/**
 * The Java driver's configuration. An application.conf on the class path is not read: it belongs to
 * the application's own sessions, and may name another cluster.
 */
final class SessionConfig {
  /** What the guarantees rest on, whatever the configuration file says. */
  private static final Config FIXED =
      ConfigFactory.parseString(
          """
      basic.request.default-idempotence = false
      basic.config-reload-interval = 0
      # Warnings are logged with the request's values. They reach the user as SQLWarning instead.
      advanced.request.log-warnings = false
      # A schema refresh is what makes DDL wait until the nodes agree.
      advanced.metadata.schema.enabled = true
      advanced.metadata.schema.refreshed-keyspaces = []
      """);

  private static final Config DEFAULTS =
      ConfigFactory.parseString(
          """
      basic.load-balancing-policy.class = DcInferringLoadBalancingPolicy
      basic.application.name = accord-jdbc
      advanced {
        # One socket to a node serves every JDBC connection.
        connection.max-requests-per-connection = 30000
        connection.max-orphan-requests = 8000
        control-connection.schema-agreement.interval = 25ms
        metadata.schema.debouncer.window = 0
        monitor-reporting.enabled = false
        # Or one silent node would fail every new statement. A node is told when it is first asked.
        prepared-statements.prepare-on-all-nodes = false
        reconnection-policy.max-delay = 8s
        session-leak.threshold = 0
        netty {
          daemon = true
          admin-group.size = 1
          io-group.shutdown.quiet-period = 0
          admin-group.shutdown.quiet-period = 0
        }
      }
      """);

  private static final Config REFERENCE =
      ConfigFactory.parseResources(CqlSession.class.getClassLoader(), "reference.conf");

  private SessionConfig() {}

  static DriverConfigLoader of(Settings settings) {
    Config file =
        settings.driverConfig().withoutPath("basic.session-keyspace").withoutPath("profiles");
    if (!settings.hosts().isEmpty()) {
      file = file.withoutPath("basic.contact-points");
    }
    if (Boolean.FALSE.equals(settings.find(Option.ENABLE_SSL))) {
      file = file.withoutPath("advanced.ssl-engine-factory");
    }
    Config timeouts =
        ConfigFactory.parseMap(
            Map.of("advanced.connection.init-query-timeout", settings.get(Option.CONNECT_TIMEOUT)));
    String root = DefaultDriverConfigLoader.DEFAULT_ROOT_PATH;
    Config config =
        FIXED
            .withFallback(ConfigFile.from(settings))
            .withFallback(file)
            .withFallback(timeouts)
            .withFallback(DEFAULTS)
            .atPath(root)
            .withFallback(REFERENCE.withOnlyPath(root))
            .resolve()
            .getConfig(root);
    return new DefaultDriverConfigLoader(() -> config, false);
  }
}
