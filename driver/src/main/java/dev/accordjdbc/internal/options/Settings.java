package dev.accordjdbc.internal.options;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The hosts, keyspace and options of a connection. Immutable.
 *
 * <p>A property wins over the URL, the URL over the configuration file, and that over the default.
 */
public final class Settings {
  private final Url url;
  private final @Nullable String keyspace;
  private final @Nullable Object[] values;
  private final Config driverConfig;

  private Settings(
      Url url, @Nullable String keyspace, @Nullable Object[] values, Config driverConfig) {
    this.url = url;
    this.keyspace = keyspace;
    this.values = values;
    this.driverConfig = driverConfig;
  }

  /** Whether the URL is meant for this driver, valid or not. */
  public static boolean accepts(String url) {
    return Url.accepts(url);
  }

  public static Settings parse(String text, @Nullable Properties properties) {
    Url url = Url.parse(text);
    Map<Option<?>, Object> given = given(url, properties);
    Config file =
        given.get(Option.CONFIG_FILE) instanceof String path
            ? ConfigFile.read(Option.CONFIG_FILE.parse(path))
            : ConfigFactory.empty();
    ConfigFile.options(file).forEach(given::putIfAbsent);

    @Nullable Object[] values = new Object[Option.all().size()];
    for (Option<?> option : Option.all()) {
      Object value = given.get(option);
      values[option.index()] =
          value instanceof String written
              ? option.parse(written)
              : value != null ? value : option.defaultValue();
    }
    // A bad value in the URL is an error even where a property replaces it: url() shows it.
    url.options()
        .forEach(
            (option, value) -> {
              if (!value.isBlank()) {
                option.parse(value);
              }
            });
    return new Settings(
        url, url.keyspace() != null ? url.keyspace() : ConfigFile.keyspace(file), values, file);
  }

  /** The text of each option that the URL or the properties set, secrets left out, unchecked. */
  public static Map<Option<?>, String> givenText(String url, @Nullable Properties properties) {
    Map<Option<?>, String> texts = new HashMap<>();
    given(Url.parse(url), properties)
        .forEach(
            (option, value) -> {
              if (!option.isSecret() && value instanceof String text) {
                texts.put(option, text);
              }
            });
    return texts;
  }

  private static Map<Option<?>, Object> given(Url url, @Nullable Properties properties) {
    Map<Option<?>, Object> given = new HashMap<>();
    url.options().forEach((option, value) -> put(given, option, value));
    if (properties != null) {
      Map<Object, Object> all = new LinkedHashMap<>();
      properties.stringPropertyNames().forEach(name -> all.put(name, properties.getProperty(name)));
      all.putAll(properties);
      all.forEach(
          (key, value) -> {
            String name = key.toString();
            Option<?> option = OptionNames.find(name);
            if (option != null) {
              put(given, option, value);
            } else if (OptionNames.isMistake(name)) {
              // Pools and tools mix their own settings in, so other unknown names must pass.
              throw OptionNames.unknown(name);
            }
          });
    }
    return given;
  }

  /** Tools pass an empty string for a field that was left blank. */
  private static void put(Map<Option<?>, Object> given, Option<?> option, Object value) {
    if (option == Option.LISTENER && !(value instanceof String)) {
      given.put(option, value);
      return;
    }
    String text = value instanceof char[] characters ? new String(characters) : value.toString();
    if (option == Option.VERSION_COLUMNS
        || !(option.isSecret() ? text.isEmpty() : text.isBlank())) {
      given.put(option, text);
    }
  }

  /** The value of an option that has a default. */
  public <T> T get(Option<T> option) {
    return requireNonNull(find(option), option.name());
  }

  /** The value of an option, or null if it was not given and has no default. */
  @SuppressWarnings("unchecked") // Each value came from the parser of its option.
  public <T> @Nullable T find(Option<T> option) {
    return (T) values[option.index()];
  }

  /** Unresolved. Empty when a bundle or the configuration file is to supply them. */
  public List<InetSocketAddress> hosts() {
    return url.hosts();
  }

  /** The keyspace that a connection starts in, in the letter case that the server holds. */
  public @Nullable String keyspace() {
    return keyspace;
  }

  /** The user, or Cassandra's own name for a client that has not signed in. */
  public String role() {
    return requireNonNullElse(find(Option.USER), "anonymous");
  }

  /** The URL without its secrets. */
  public String url() {
    return url.toString();
  }

  /** What the configuration file sets; empty without one. */
  public Config driverConfig() {
    return driverConfig;
  }

  /**
   * These settings with JDBC's login timeout, if there is one, in place of the default
   * connectTimeout.
   */
  public Settings withLoginTimeout(int seconds) {
    // The default is one instance, so a value that was given is another even if it is equal.
    if (seconds <= 0
        || values[Option.CONNECT_TIMEOUT.index()] != Option.CONNECT_TIMEOUT.defaultValue()) {
      return this;
    }
    @Nullable Object[] changed = values.clone();
    changed[Option.CONNECT_TIMEOUT.index()] = Duration.ofSeconds(seconds);
    return new Settings(url, keyspace, changed, driverConfig);
  }

  /** These settings for no particular keyspace: equal for connections that can share a session. */
  public Settings withoutKeyspace() {
    return new Settings(new Url(url.hosts(), null, url.options()), null, values, driverConfig);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings that
        && hosts().equals(that.hosts())
        && Objects.equals(keyspace, that.keyspace)
        && Arrays.equals(values, that.values)
        && driverConfig.equals(that.driverConfig);
  }

  @Override
  public int hashCode() {
    return Objects.hash(hosts(), keyspace, Arrays.hashCode(values));
  }

  @Override
  public String toString() {
    return url();
  }
}
