package dev.accordjdbc.internal.jdbc;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.AccordConnection;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Script;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.engine.Isolation;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.jdbc.convert.CustomCodecs;
import dev.accordjdbc.internal.options.Settings;
import java.sql.DatabaseMetaData;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JDBC connection: the transaction calls, settings and life cycle of one session. */
public final class JdbcConnection extends ConnectionFactories implements AccordConnection {
  private static final SimpleStatement PING =
      SimpleStatement.newInstance("SELECT release_version FROM system.local WHERE key = 'local'")
          .setConsistencyLevel(ConsistencyLevel.ONE)
          .setIdempotent(true);

  private final Settings settings;
  private final Requests requests;
  private int savepoints;

  private JdbcConnection(Session session, CustomCodecs codecs) {
    super(new SessionGate(session, codecs));
    settings = session.settings();
    requests = session.requests();
  }

  /** Connects. The login timeout is in seconds, or zero for none. */
  public static JdbcConnection open(String url, @Nullable Properties properties, int loginTimeout)
      throws SQLException {
    try {
      Settings settings = Settings.parse(url, properties).withLoginTimeout(loginTimeout);
      CustomCodecs codecs = CustomCodecs.of(settings);
      return new JdbcConnection(Session.open(settings), codecs);
    } catch (RuntimeException e) {
      throw SqlErrors.translate(e);
    }
  }

  /** For the framework adapters, where JDBC has no call for what they need. */
  public <T> T withSession(Function<Session, T> work) throws SQLException {
    return gate.get(work);
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return gate.get(Session::autoCommit);
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    if (autoCommit) {
      finish((session, call) -> session.setAutoCommit(true, call));
    } else {
      gate.run(session -> session.setAutoCommit(false, Call.unlimited()));
    }
  }

  @Override
  public void commit() throws SQLException {
    finish(
        (session, call) -> {
          requireManualCommit(session, "commit");
          session.commit(call);
        });
  }

  @Override
  public void rollback() throws SQLException {
    finish(
        (session, call) -> {
          requireManualCommit(session, "roll back");
          session.rollback();
        });
  }

  /** Work that ends the transaction, whose result sets are closed first. */
  private void finish(BiConsumer<Session, Call> work) throws SQLException {
    Call call = gate.newCall(0);
    try {
      gate.run(
          call,
          session -> {
            gate.closeTransactionStreams();
            work.accept(session, call);
          });
    } finally {
      warnings.takeFrom(call);
    }
  }

  /** A rollback that silently did nothing would hide that the writes are already applied. */
  private static void requireManualCommit(Session session, String action) {
    if (session.autoCommit()) {
      throw Failure.TRANSACTION_STATE.because(
          "Cannot "
              + action
              + " in auto-commit mode, where each statement commits by itself."
              + " Call setAutoCommit(false) first.");
    }
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return savepoint(null);
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    gate.checkOpen();
    return savepoint(Checks.notNull(name, "The savepoint's name"));
  }

  private Savepoint savepoint(@Nullable String name) throws SQLException {
    return gate.get(
        session -> new JdbcSavepoint(this, session.setSavepoint(name), ++savepoints, name));
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    gate.run(session -> session.rollbackTo(markOf(savepoint)));
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    gate.run(session -> session.release(markOf(savepoint)));
  }

  private Object markOf(@Nullable Savepoint savepoint) {
    if (savepoint instanceof JdbcSavepoint own && own.owner().equals(this)) {
      return own.mark();
    }
    throw Failure.INVALID_SAVEPOINT.because("The savepoint was not set on this connection.");
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    return switch (gate.get(Session::isolation)) {
      case READ_COMMITTED -> TRANSACTION_READ_COMMITTED;
      case REPEATABLE_READ -> TRANSACTION_REPEATABLE_READ;
      case SERIALIZABLE -> TRANSACTION_SERIALIZABLE;
    };
  }

  /** No write is visible before its commit, so READ_UNCOMMITTED becomes READ_COMMITTED. */
  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    gate.checkOpen();
    Isolation isolation =
        switch (level) {
          case TRANSACTION_READ_UNCOMMITTED, TRANSACTION_READ_COMMITTED -> Isolation.READ_COMMITTED;
          case TRANSACTION_REPEATABLE_READ -> Isolation.REPEATABLE_READ;
          case TRANSACTION_SERIALIZABLE -> Isolation.SERIALIZABLE;
          default ->
              throw Checks.invalid(
                  "There is no isolation level "
                      + level
                      + ". Use TRANSACTION_READ_COMMITTED,"
                      + " TRANSACTION_REPEATABLE_READ or TRANSACTION_SERIALIZABLE.");
        };
    gate.run(session -> session.setIsolation(isolation));
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return gate.get(Session::readOnly);
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    gate.run(session -> session.setReadOnly(readOnly));
  }

  @Override
  public boolean inTransaction() throws SQLException {
    return gate.get(Session::inTransaction);
  }

  @Override
  public boolean hasPendingWrites() throws SQLException {
    return gate.get(Session::hasPendingWrites);
  }

  @Override
  public boolean isAccordEnabled() throws SQLException {
    return gate.get(session -> session.catalog().accordEnabled());
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    return gate.<@Nullable String>get(Session::keyspace);
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    gate.run(session -> session.setKeyspace(schema));
  }

  @Override
  public @Nullable String getCatalog() throws SQLException {
    gate.checkOpen();
    return null;
  }

  /** Does nothing, as JDBC prescribes where there are no catalogs. */
  @Override
  public void setCatalog(@Nullable String catalog) throws SQLException {
    gate.checkOpen();
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    gate.checkOpen();
    return new JdbcDatabaseMetaData(this, gate, settings);
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    gate.checkOpen();
    Checks.notNull(sql, "The SQL text");
    return gate.get(
        session -> Script.split(sql).stream().map(StatementText::source).collect(joining("; ")));
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    gate.checkOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    gate.checkOpen();
    warnings.clear();
  }

  @Override
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    gate.checkOpen();
    return new HashMap<>();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
    gate.checkOpen();
    Checks.noTypeMap(map);
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    return getClientInfo().getProperty(name);
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    gate.checkOpen();
    return new Properties();
  }

  /** Connections share their sockets, so the server cannot be told about any one of them. */
  @Override
  public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
    checkOpenForClientInfo();
    warnings.add("Client info " + name + " is not supported and was ignored.");
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    checkOpenForClientInfo();
    for (String name : properties.stringPropertyNames()) {
      setClientInfo(name, properties.getProperty(name));
    }
  }

  private void checkOpenForClientInfo() throws SQLClientInfoException {
    try {
      gate.checkOpen();
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
    }
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    gate.checkOpen();
    return gate.networkTimeoutMillis();
  }

  /** The waiting thread keeps the time itself, so the executor is not needed. */
  @Override
  public void setNetworkTimeout(@Nullable Executor executor, int milliseconds) throws SQLException {
    gate.checkOpen();
    Checks.notNegative(milliseconds, "The network timeout");
    gate.setNetworkTimeoutMillis(milliseconds);
  }

  /** Asks the cluster, without waiting for a statement that another thread is running. */
  @Override
  public boolean isValid(int timeout) throws SQLException {
    Checks.notNegative(timeout, "The timeout");
    try {
      return !isClosed() && requests.read(PING, gate.newCall(timeout)).one() != null;
    } catch (DbException e) {
      return false;
    }
  }

  /** A pool cannot see a transaction begun by the text BEGIN, and must not lend it on. */
  @Override
  public void endRequest() throws SQLException {
    if (!isClosed() && inTransaction()) {
      rollback();
    }
  }

  @Override
  public boolean isClosed() {
    return gate.isClosed();
  }

  /** Drops the open transaction, if there is one. */
  @Override
  public void close() {
    gate.close(Runnable::run);
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    gate.close(Checks.notNull(executor, "The executor"));
  }

  @Override
  public String toString() {
    return settings.url();
  }
}
