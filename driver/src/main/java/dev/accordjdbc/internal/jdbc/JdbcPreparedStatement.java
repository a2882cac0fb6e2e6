package dev.accordjdbc.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation.Expectation;
import dev.accordjdbc.internal.exec.KeyRequest;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement or script that is recognised once and run with values for its parameters. */
public final class JdbcPreparedStatement extends ParameterSetters {
  private static final Object UNSET = new Object();

  private final List<Command> commands;
  private final KeyRequest keys;
  private final @Nullable Object[] values;
  private final List<@Nullable Object[]> argumentBatch = new ArrayList<>();

  JdbcPreparedStatement(
      Connection connection,
      SessionGate gate,
      ResultSetKind kind,
      List<Command> commands,
      KeyRequest keys) {
    super(connection, gate, kind);
    this.commands = commands;
    this.keys = keys;
    int count = 0;
    for (Command command : commands) {
      count += command.parameterCount();
    }
    values = new Object[count];
    Arrays.fill(values, UNSET);
    poolable = true;
  }

  @Override
  void bind(int index, @Nullable Object value) throws SQLException {
    checkOpen();
    values[Checks.index(index, values.length, "parameter")] = value;
  }

  @Override
  void unbind(int index) throws SQLException {
    bind(index, UNSET);
  }

  @Override
  DataType typeOf(int index) throws SQLException {
    int position = Checks.index(index, values.length, "parameter");
    Iterator<Command> remaining = commands.iterator();
    Command command = remaining.next();
    for (; position >= command.parameterCount(); command = remaining.next()) {
      position -= command.parameterCount();
    }
    return gate.get(command::parameters).get(position).type();
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(values, UNSET);
  }

  /** A copy of the values, since a commit may run the statement again after they have changed. */
  private @Nullable Object[] arguments() throws SQLException {
    checkOpen();
    for (int i = 0; i < values.length; i++) {
      if (values[i] == UNSET) {
        throw SqlErrors.of(
            Failure.UNBOUND_PARAMETER, "Parameter " + (i + 1) + " has not been set.");
      }
    }
    return values.clone();
  }

  private Results run(Expectation expectation) throws SQLException {
    @Nullable Object[] arguments = arguments();
    return perform(
        keys, (session, started) -> started.run(session, commands, arguments, expectation));
  }

  @Override
  public boolean execute() throws SQLException {
    return run(Expectation.EITHER).resultSet() != null;
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return requireNonNull(run(Expectation.ROWS).resultSet());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return run(Expectation.COUNT).updateCount();
  }

  @Override
  public int executeUpdate() throws SQLException {
    return Checks.saturated(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    argumentBatch.add(arguments());
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return performBatch(
        keys,
        (session, started, counts) -> started.runBatch(session, commands, argumentBatch, counts));
  }

  @Override
  void emptyBatch() {
    argumentBatch.clear();
  }

  @Override
  String accept(@Nullable String sql) throws SQLException {
    checkOpen();
    throw Checks.invalid(
        "A PreparedStatement runs only the text that it was prepared with. Use a Statement.");
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    List<ResultColumn> columns = gate.get(commands.get(0)::columns);
    return columns == null ? null : new JdbcResultSetMetaData(columns);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return new JdbcParameterMetaData(
        gate.get(
            session ->
                commands.stream()
                    .flatMap(command -> command.parameters(session).stream())
                    .toList()));
  }
}
