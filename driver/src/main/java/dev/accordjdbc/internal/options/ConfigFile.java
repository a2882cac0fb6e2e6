package dev.accordjdbc.internal.options;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import dev.accordjdbc.internal.dialect.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A configuration file of the Cassandra Java driver. */
public final class ConfigFile {
  private static final String ROOT = "datastax-java-driver";

  /**
   * Settings that this driver applies itself, so that the file's values count only if read here.
   */
  private static final Map<Option<?>, String> PATHS =
      Map.of(
          Option.CONSISTENCY,
          "basic.request.consistency",
          Option.SERIAL_CONSISTENCY,
          "basic.request.serial-consistency",
          Option.FETCH_SIZE,
          "basic.request.page-size",
          Option.REQUEST_TIMEOUT,
          "basic.request.timeout",
          Option.LOCAL_DATACENTER,
          "basic.load-balancing-policy.local-datacenter",
          Option.CONNECT_TIMEOUT,
          "advanced.connection.connect-timeout",
          Option.KEEP_ALIVE,
          "advanced.socket.keep-alive",
          Option.TCP_NO_DELAY,
          "advanced.socket.tcp-no-delay",
          Option.CUSTOM_CODECS,
          "accord-jdbc.custom-codecs");

  private ConfigFile() {}

  /** What the file itself sets under the Java driver's root, with substitutions made. */
  static Config read(Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw Failure.CANNOT_CONNECT.because(
          "The configFile " + file + " is not a file that can be read.");
    }
    try {
      Config own =
          ConfigFactory.parseFile(
              file.toFile(), ConfigParseOptions.defaults().setAllowMissing(false));
      Config resolved =
          own.withFallback(ConfigFactory.systemProperties().withoutPath(ROOT)).resolve();
      if (!resolved.hasPath(ROOT)) {
        throw Failure.CANNOT_CONNECT.because(
            "The configFile " + file + " has no section named " + ROOT + ".");
      }
      return withClassesRelocated(resolved.getConfig(ROOT));
    } catch (ConfigException e) {
      // The parser's message quotes the file, which may hold a password.
      String line =
          e.origin() == null || e.origin().lineNumber() < 0
              ? ""
              : " at line " + e.origin().lineNumber();
      String fault =
          e instanceof ConfigException.UnresolvedSubstitution
              ? " has a ${substitution} without a value"
              : " is not valid HOCON";
      throw Failure.CANNOT_CONNECT.because("The configFile " + file + fault + line + ".");
    }
  }

  /**
   * A file may give a class of the Java driver by a full name that the self-contained jar lacks.
   */
  private static Config withClassesRelocated(Config config) {
    Config relocated = config;
    for (Map.Entry<String, ConfigValue> entry : config.entrySet()) {
      if (entry.getKey().endsWith(".class")
          && entry.getValue().unwrapped() instanceof String name) {
        relocated =
            relocated.withValue(
                entry.getKey(), ConfigValueFactory.fromAnyRef(RelocatingLoader.relocate(name)));
      }
    }
    return relocated;
  }

  static Map<Option<?>, String> options(Config config) {
    Map<Option<?>, String> options = new HashMap<>();
    PATHS.forEach(
        (option, path) -> {
          if (config.hasPath(path)) {
            Object value = config.getAnyRef(path);
            options.put(
                option,
                value instanceof List<?> items
                    ? items.stream().map(String::valueOf).collect(joining(","))
                    : String.valueOf(value));
          }
        });
    return options;
  }

  static @Nullable String keyspace(Config config) {
    String path = "basic.session-keyspace";
    return config.hasPath(path)
        ? CqlIdentifier.fromCql(String.valueOf(config.getAnyRef(path))).asInternal()
        : null;
  }

  /** The Java driver's settings that stand for these options. */
  public static Config from(Settings settings) {
    Map<String, Object> values = new HashMap<>();
    PATHS.forEach(
        (option, path) -> {
          Object value = settings.find(option);
          if (value != null) {
            values.put(path, value instanceof ConsistencyLevel level ? level.name() : value);
          }
        });
    return ConfigFactory.parseMap(values);
  }
}
