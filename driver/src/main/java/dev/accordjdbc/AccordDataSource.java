package dev.accordjdbc;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.jdbc.JdbcConnection;
import dev.accordjdbc.internal.jdbc.SqlErrors;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A source of connections that does not pool them. Put a pool such as HikariCP in front of it.
 *
 * <p>Each option of the URL has a setter, which wins over the URL; null removes what was set. Times
 * and sizes are text, such as {@code 12s} and {@code 4MiB}. A value that is not valid throws {@link
 * IllegalArgumentException} at once.
 */
public final class AccordDataSource implements DataSource {
  private final Map<Option<?>, Object> options = new ConcurrentHashMap<>();
  private volatile @Nullable String url;
  private volatile int loginTimeout;
  private volatile @Nullable PrintWriter logWriter;

  /** A data source that needs {@link #setUrl} before use. */
  public AccordDataSource() {}

  /** A data source for a {@code jdbc:accord:} URL. */
  public AccordDataSource(String url) {
    this.url = url;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return connect(properties());
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    Properties properties = properties();
    if (user != null) {
      properties.put(Option.USER.name(), user);
      properties.put(Option.PASSWORD.name(), requireNonNullElse(password, ""));
    }
    return connect(properties);
  }

  private Properties properties() {
    Properties properties = new Properties();
    options.forEach((option, value) -> properties.put(option.name(), value));
    return properties;
  }

  private Connection connect(Properties properties) throws SQLException {
    String target = url;
    if (target == null) {
      throw SqlErrors.of(Failure.CANNOT_CONNECT, "The data source has no URL. Call setUrl first.");
    }
    return JdbcConnection.open(target, properties, loginTimeout);
  }

  /** The URL without its passwords, or null if there is none or it is not valid. */
  public @Nullable String getUrl() {
    String target = url;
    try {
      return target == null ? null : Settings.parse(target, null).url();
    } catch (DbException e) {
      return null;
    }
  }

  /** Sets the URL, which is checked on connecting. */
  public void setUrl(String url) {
    this.url = url;
  }

  /** Sets who hears of commits, conflicts and scans. */
  public void setEventListener(@Nullable AccordListener listener) {
    set(Option.LISTENER, listener);
  }

  /** Sets the option {@code listener}: a class to use in place of {@link #setEventListener}. */
  public void setListener(@Nullable String className) {
    set(Option.LISTENER, className);
  }

  /** Sets the option {@code user}. */
  public void setUser(@Nullable String value) {
    set(Option.USER, value);
  }

  /** Sets the option {@code password}. */
  public void setPassword(@Nullable String value) {
    set(Option.PASSWORD, value);
  }

  /** Sets the option {@code localDatacenter}. */
  public void setLocalDatacenter(@Nullable String value) {
    set(Option.LOCAL_DATACENTER, value);
  }

  /** Sets the option {@code connectTimeout}. */
  public void setConnectTimeout(@Nullable String value) {
    set(Option.CONNECT_TIMEOUT, value);
  }

  /** Sets the option {@code requestTimeout}. */
  public void setRequestTimeout(@Nullable String value) {
    set(Option.REQUEST_TIMEOUT, value);
  }

  /** Sets the option {@code keepAlive}. */
  public void setKeepAlive(boolean value) {
    set(Option.KEEP_ALIVE, value);
  }

  /** Sets the option {@code tcpNoDelay}. */
  public void setTcpNoDelay(boolean value) {
    set(Option.TCP_NO_DELAY, value);
  }

  /** Sets the option {@code configFile}. */
  public void setConfigFile(@Nullable String value) {
    set(Option.CONFIG_FILE, value);
  }

  /** Sets the option {@code secureConnectBundle}. */
  public void setSecureConnectBundle(@Nullable String value) {
    set(Option.SECURE_CONNECT_BUNDLE, value);
  }

  /** Sets the option {@code enableSsl}. */
  public void setEnableSsl(boolean value) {
    set(Option.ENABLE_SSL, value);
  }

  /** Sets the option {@code hostnameVerification}. */
  public void setHostnameVerification(boolean value) {
    set(Option.HOSTNAME_VERIFICATION, value);
  }

  /** Sets the option {@code trustStore}. */
  public void setTrustStore(@Nullable String value) {
    set(Option.TRUST_STORE, value);
  }

  /** Sets the option {@code trustStorePassword}. */
  public void setTrustStorePassword(@Nullable String value) {
    set(Option.TRUST_STORE_PASSWORD, value);
  }

  /** Sets the option {@code keyStore}. */
  public void setKeyStore(@Nullable String value) {
    set(Option.KEY_STORE, value);
  }

  /** Sets the option {@code keyStorePassword}. */
  public void setKeyStorePassword(@Nullable String value) {
    set(Option.KEY_STORE_PASSWORD, value);
  }

  /** Sets the option {@code consistency}. */
  public void setConsistency(@Nullable String value) {
    set(Option.CONSISTENCY, value);
  }

  /** Sets the option {@code serialConsistency}. */
  public void setSerialConsistency(@Nullable String value) {
    set(Option.SERIAL_CONSISTENCY, value);
  }

  /** Sets the option {@code validateReads}. */
  public void setValidateReads(boolean value) {
    set(Option.VALIDATE_READS, value);
  }

  /** Sets the option {@code versionColumns}. */
  public void setVersionColumns(@Nullable String value) {
    set(Option.VERSION_COLUMNS, value);
  }

  /** Sets the option {@code onStaleVersion}. */
  public void setOnStaleVersion(@Nullable String value) {
    set(Option.ON_STALE_VERSION, value);
  }

  /** Sets the option {@code writes}. */
  public void setWrites(@Nullable String value) {
    set(Option.WRITES, value);
  }

  /** Sets the option {@code bulk}. */
  public void setBulk(@Nullable String value) {
    set(Option.BULK, value);
  }

  /** Sets the option {@code commitReceipts}. */
  public void setCommitReceipts(boolean value) {
    set(Option.COMMIT_RECEIPTS, value);
  }

  /** Sets the option {@code commitResolutionTimeout}. */
  public void setCommitResolutionTimeout(@Nullable String value) {
    set(Option.COMMIT_RESOLUTION_TIMEOUT, value);
  }

  /** Sets the option {@code commitLanes}. */
  public void setCommitLanes(int value) {
    set(Option.COMMIT_LANES, value);
  }

  /** Sets the option {@code accordRouting}. */
  public void setAccordRouting(String value) {
    set(Option.ACCORD_ROUTING, value);
  }

  /** Sets the option {@code prepareBlocks}. */
  public void setPrepareBlocks(boolean value) {
    set(Option.PREPARE_BLOCKS, value);
  }

  /** Sets the option {@code maxTransactionRows}. */
  public void setMaxTransactionRows(int value) {
    set(Option.MAX_TRANSACTION_ROWS, value);
  }

  /** Sets the option {@code maxTransactionBytes}. */
  public void setMaxTransactionBytes(@Nullable String value) {
    set(Option.MAX_TRANSACTION_BYTES, value);
  }

  /** Sets the option {@code maxRememberedRows}. */
  public void setMaxRememberedRows(int value) {
    set(Option.MAX_REMEMBERED_ROWS, value);
  }

  /** Sets the option {@code queryMemory}. */
  public void setQueryMemory(@Nullable String value) {
    set(Option.QUERY_MEMORY, value);
  }

  /** Sets the option {@code fetchSize}. */
  public void setFetchSize(int value) {
    set(Option.FETCH_SIZE, value);
  }

  /** Sets the option {@code constraints}. */
  public void setConstraints(@Nullable String value) {
    set(Option.CONSTRAINTS, value);
  }

  /** Sets the option {@code scans}. */
  public void setScans(@Nullable String value) {
    set(Option.SCANS, value);
  }

  /** Sets the option {@code pushDown}. */
  public void setPushDown(boolean value) {
    set(Option.PUSH_DOWN, value);
  }

  /** Sets the option {@code copyDirectory}. */
  public void setCopyDirectory(@Nullable String value) {
    set(Option.COPY_DIRECTORY, value);
  }

  /** Sets the option {@code customCodecs}. */
  public void setCustomCodecs(@Nullable String value) {
    set(Option.CUSTOM_CODECS, value);
  }

  private void set(Option<?> option, @Nullable Object value) {
    if (value == null) {
      options.remove(option);
      return;
    }
    try {
      if (!(value instanceof AccordListener) && !value.toString().isBlank()) {
        option.parse(value.toString());
      }
    } catch (DbException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    options.put(option, value);
  }

  /** Stands in for {@code connectTimeout} where that is not given. */
  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeout = seconds;
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  /** Only kept for {@link #getLogWriter}: the driver logs through SLF4J. */
  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return new AccordDriver().getParentLogger();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlErrors.of(
          Failure.INVALID_ARGUMENT, "AccordDataSource is no " + type.getName() + ".");
    }
    return type.cast(this);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  public String toString() {
    return "AccordDataSource[" + getUrl() + "]";
  }
}
