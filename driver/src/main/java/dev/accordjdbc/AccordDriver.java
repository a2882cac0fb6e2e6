package dev.accordjdbc;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.jdbc.DriverVersion;
import dev.accordjdbc.internal.jdbc.JdbcConnection;
import dev.accordjdbc.internal.jdbc.SqlErrors;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver for URLs of the form {@code
 * jdbc:accord://host[:port][,host[:port]...][/keyspace][?option=value&...]}. It registers itself
 * with {@link DriverManager}.
 */
public final class AccordDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new AccordDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** For service loading, and for tools that make their own instance. */
  public AccordDriver() {}

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    if (url == null) {
      throw SqlErrors.of(Failure.CANNOT_CONNECT, "The URL must not be null.");
    }
    return Settings.accepts(url);
  }

  /** Returns null for another driver's URL, as JDBC prescribes. */
  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    return acceptsURL(url)
        ? JdbcConnection.open(url, properties, DriverManager.getLoginTimeout())
        : null;
  }

  /** Every option, with the value that it would have. Secrets are never given back. */
  @Override
  public DriverPropertyInfo[] getPropertyInfo(
      @Nullable String url, @Nullable Properties properties) {
    Map<Option<?>, String> given = given(url, properties);
    return Option.all().stream()
        .map(option -> describe(option, given.getOrDefault(option, option.defaultText())))
        .toArray(DriverPropertyInfo[]::new);
  }

  /** Tools ask for the options while the URL is still empty or half typed. */
  private static Map<Option<?>, String> given(
      @Nullable String url, @Nullable Properties properties) {
    try {
      return url == null ? Map.of() : Settings.givenText(url, properties);
    } catch (DbException e) {
      return Map.of();
    }
  }

  private static DriverPropertyInfo describe(Option<?> option, @Nullable String value) {
    DriverPropertyInfo info = new DriverPropertyInfo(option.name(), value);
    info.description = option.description();
    info.choices = option.choices().isEmpty() ? null : option.choices().toArray(String[]::new);
    return info;
  }

  @Override
  public int getMajorVersion() {
    return DriverVersion.MAJOR;
  }

  @Override
  public int getMinorVersion() {
    return DriverVersion.MINOR;
  }

  /** False, since the driver has not been through the JDBC compliance tests. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException(
        "The driver logs through SLF4J, not java.util.logging.", Failure.NOT_SUPPORTED.sqlState());
  }
}
