package dev.accordjdbc.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Commands;
import dev.accordjdbc.internal.exec.Invocation.Expectation;
import dev.accordjdbc.internal.exec.KeyRequest;
import dev.accordjdbc.internal.exec.Session;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs SQL or CQL text: one statement, a script, or a batch. */
public class JdbcStatement extends StatementSettings {

  final SessionGate gate;

  /** What the application holds: this, or the CallableStatement in front of it. */
  Statement face = this;

  private final Connection connection;
  private final Warnings warnings = new Warnings();
  private final List<String> batch = new ArrayList<>();
  private volatile @Nullable Execution execution;
  private volatile boolean closed;
  private boolean closeOnCompletion;

  JdbcStatement(Connection connection, SessionGate gate, ResultSetKind kind) {
    super(kind);
    this.connection = connection;
    this.gate = gate;
  }

  @Override
  final void checkOpen() throws SQLException {
    gate.checkOpen();
    if (closed) {
      throw SqlErrors.of(Failure.OBJECT_CLOSED, "The statement is closed.");
    }
  }

  /** Drops the results of the last execution, and does the work as a new one. */
  final Results perform(KeyRequest keys, BiConsumer<Session, Execution> work) throws SQLException {
    checkOpen();
    closeResults();
    warnings.clear();
    Execution started = new Execution(this, gate.newCall(queryTimeout), keys);
    execution = started;
    try {
      gate.run(started.call(), session -> work.accept(session, started));
    } catch (SQLException e) {
      started.close();
      throw e;
    } finally {
      warnings.takeFrom(started.call());
    }
    return started.results;
  }

  /** The work of a batch, which hands over each entry's count until one fails. */
  interface BatchWork {
    void run(Session session, Execution execution, LongConsumer counts);
  }

  final long[] performBatch(KeyRequest keys, BatchWork work) throws SQLException {
    checkOpen();
    LongStream.Builder counts = LongStream.builder();
    try {
      perform(keys, (session, started) -> work.run(session, started, counts));
      return counts.build().toArray();
    } catch (SQLException e) {
      throw SqlErrors.ofBatch(e, counts.build().toArray());
    } finally {
      emptyBatch();
    }
  }

  void emptyBatch() {
    batch.clear();
  }

  /** Checks text that is given to an execute method or added to the batch. */
  String accept(@Nullable String sql) throws SQLException {
    checkOpen();
    return Checks.notNull(sql, "The SQL text");
  }

  private Results run(String sql, Expectation expectation, KeyRequest keys) throws SQLException {
    String text = accept(sql);
    return perform(
        keys,
        (session, started) ->
            started.run(session, parse(session, text), Execution.NO_ARGUMENTS, expectation));
  }

  private static List<Command> parse(Session session, String sql) {
    List<Command> commands = Commands.parse(session, sql);
    for (Command command : commands) {
      if (command.parameterCount() > 0) {
        throw Failure.UNBOUND_PARAMETER.because(
            "The statement has parameters. Use a PreparedStatement to set them.");
      }
    }
    return commands;
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return requireNonNull(run(sql, Expectation.ROWS, KeyRequest.NONE).resultSet());
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(sql, Expectation.EITHER, KeyRequest.NONE).resultSet() != null;
  }

  @Override
  public boolean execute(String sql, int keys) throws SQLException {
    return run(sql, Expectation.EITHER, KeyRequests.of(keys)).resultSet() != null;
  }

  @Override
  public boolean execute(String sql, int[] keys) throws SQLException {
    return run(sql, Expectation.EITHER, KeyRequests.of(keys)).resultSet() != null;
  }

  @Override
  public boolean execute(String sql, String[] keys) throws SQLException {
    return run(sql, Expectation.EITHER, KeyRequests.of(keys)).resultSet() != null;
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return run(sql, Expectation.COUNT, KeyRequest.NONE).updateCount();
  }

  @Override
  public long executeLargeUpdate(String sql, int keys) throws SQLException {
    return run(sql, Expectation.COUNT, KeyRequests.of(keys)).updateCount();
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keys) throws SQLException {
    return run(sql, Expectation.COUNT, KeyRequests.of(keys)).updateCount();
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keys) throws SQLException {
    return run(sql, Expectation.COUNT, KeyRequests.of(keys)).updateCount();
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return Checks.saturated(executeLargeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int keys) throws SQLException {
    return Checks.saturated(executeLargeUpdate(sql, keys));
  }

  @Override
  public int executeUpdate(String sql, int[] keys) throws SQLException {
    return Checks.saturated(executeLargeUpdate(sql, keys));
  }

  @Override
  public int executeUpdate(String sql, String[] keys) throws SQLException {
    return Checks.saturated(executeLargeUpdate(sql, keys));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    batch.add(accept(sql));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    emptyBatch();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return performBatch(
        KeyRequest.NONE,
        (session, started, counts) ->
            started.runTexts(session, batch, sql -> parse(session, sql), counts));
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(Checks::saturated).toArray();
  }

  private @Nullable Execution last() throws SQLException {
    checkOpen();
    return execution;
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    Execution last = last();
    return last == null ? null : last.results.resultSet();
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    Execution last = last();
    return last == null ? -1 : last.results.updateCount();
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return Checks.saturated(getLargeUpdateCount());
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public boolean getMoreResults(int mode) throws SQLException {
    Execution last = last();
    Checks.oneOf(mode, "The mode", CLOSE_CURRENT_RESULT, KEEP_CURRENT_RESULT, CLOSE_ALL_RESULTS);
    if (last != null) {
      last.results.advance(mode);
    }
    return getResultSet() != null;
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    Execution last = last();
    return (last == null ? new Results(this) : last.results).generatedKeys();
  }

  @Override
  public void cancel() throws SQLException {
    Execution last = last();
    if (last != null) {
      last.call().cancel();
    }
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public Connection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closeOnCompletion;
  }

  final void resultSetClosed() {
    Execution last = execution;
    if (closeOnCompletion && (last == null || !last.results.hasOpenResults())) {
      close();
    }
  }

  @Override
  public boolean isClosed() {
    return closed || gate.isClosed();
  }

  @Override
  public void close() {
    closed = true;
    closeResults();
  }

  private void closeResults() {
    Execution last = execution;
    if (last != null) {
      execution = null;
      last.close();
    }
  }
}
