package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.KeyRequest;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.cql.CqlBatch;
import dev.accordjdbc.internal.jdbc.convert.JdbcValues;
import dev.accordjdbc.internal.options.Option;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One run of a statement, script or batch, and the results that it gave. */
final class Execution {
  /** A result set, or else an update count. */
  private record Outcome(@Nullable JdbcResultSet rows, long count) {}

  private final JdbcStatement statement;
  private final SessionGate gate;
  private final Call call;
  private final KeyRequest keyRequest;
  private final List<Outcome> outcomes = new ArrayList<>(1);
  private int current;
  private List<ResultColumn> keyColumns = List.of();
  private final List<@Nullable Object[]> keyRows = new ArrayList<>();
  private @Nullable JdbcResultSet keys;

  Execution(JdbcStatement statement, SessionGate gate, Call call, KeyRequest keyRequest) {
    this.statement = statement;
    this.gate = gate;
    this.call = call;
    this.keyRequest = keyRequest;
  }

  Call call() {
    return call;
  }

  /** Runs the commands in order, each with its share of the arguments, until one fails. */
  void run(
      Session session,
      List<Command> commands,
      @Nullable Object[] arguments,
      Invocation.Expectation expectation) {
    if (expectation == Invocation.Expectation.ROWS && commands.size() != 1) {
      throw Failure.WRONG_RESULT_KIND.because(
          "executeQuery takes one statement, but the text holds "
              + commands.size()
              + ". Use execute and getMoreResults.");
    }
    each(
        session,
        commands,
        arguments,
        expectation,
        (result, last) -> outcomes.add(outcome(session, result, last)));
    if (outcomes.isEmpty()) {
      outcomes.add(new Outcome(null, 0));
    }
  }

  /** Runs a batch of texts, handing over each count until one fails. */
  void runTexts(
      Session session,
      List<String> texts,
      Function<String, List<Command>> parser,
      LongConsumer counts) {
    CqlBatch plain = new CqlBatch(session, call, result -> counts.accept(result.count()));
    @Nullable Object[] none = {};
    try {
      for (String text : texts) {
        List<Command> commands = parser.apply(text);
        Command first = commands.get(0);
        if (commands.size() > 1
            || !plain.add(first, invocation(session, first, none, Invocation.Expectation.COUNT))) {
          plain.send();
          counts.accept(runForCount(session, commands, none));
        }
      }
    } finally {
      plain.send();
    }
  }

  /** Runs one entry of a batch, which may be a script, and gives its update count. */
  private long runForCount(Session session, List<Command> commands, @Nullable Object[] arguments) {
    long[] total = {0};
    each(
        session,
        commands,
        arguments,
        Invocation.Expectation.COUNT,
        (result, last) -> total[0] += count((Result.Count) result));
    return total[0];
  }

  /** Runs the commands once for each set of arguments, handing over each count until one fails. */
  void runBatch(
      Session session,
      List<Command> commands,
      List<@Nullable Object[]> batch,
      LongConsumer counts) {
    if (commands.size() != 1) {
      batch.forEach(arguments -> counts.accept(runForCount(session, commands, arguments)));
      return;
    }
    List<Invocation> invocations =
        batch.stream()
            .map(
                arguments ->
                    invocation(session, commands.get(0), arguments, Invocation.Expectation.COUNT))
            .toList();
    call.checkAlive();
    try {
      commands.get(0).executeBatch(session, invocations, result -> counts.accept(count(result)));
    } finally {
      closeStreamsIfTransactionEnded(session);
    }
  }

  private void each(
      Session session,
      List<Command> commands,
      @Nullable Object[] arguments,
      Invocation.Expectation expectation,
      BiConsumer<Result, Boolean> results) {
    int offset = 0;
    for (int i = 0; i < commands.size(); i++) {
      Command command = commands.get(i);
      @Nullable Object[] own =
          commands.size() == 1
              ? arguments
              : Arrays.copyOfRange(arguments, offset, offset + command.parameterCount());
      offset += own.length;
      // Only ever before a command: afterwards it could report a write that applied as failed.
      call.checkAlive();
      Result result;
      try {
        result = command.execute(session, invocation(session, command, own, expectation));
      } finally {
        closeStreamsIfTransactionEnded(session);
      }
      results.accept(result, i == commands.size() - 1);
    }
  }

  private Invocation invocation(
      Session session,
      Command command,
      @Nullable Object[] arguments,
      Invocation.Expectation expectation) {
    return new Invocation(
        JdbcValues.resolve(arguments, () -> command.parameters(session)),
        expectation,
        keyRequest,
        statement.fetchSize,
        statement.maxRows,
        call);
  }

  private void closeStreamsIfTransactionEnded(Session session) {
    if (!session.inTransaction()) {
      gate.closeTransactionStreams();
    }
  }

  private Outcome outcome(Session session, Result result, boolean last) {
    if (!(result instanceof Result.Rows rows)) {
      return new Outcome(null, count((Result.Count) result));
    }
    RowCursor cursor = LimitedCursor.of(rows.cursor(), statement.maxRows, statement.maxFieldSize);
    Warnings warnings = new Warnings();
    // Refusing the rows that a write returned would report that write as failed.
    long budget =
        rows.cursor().isInMemory() ? Long.MAX_VALUE : session.settings().get(Option.QUERY_MEMORY);
    // The later statements of a script must not change what an earlier query returns.
    RowSource source =
        last && !statement.kind.scrollable() && !statement.kind.holdable()
            ? StreamedRows.open(gate, call, cursor, warnings, session.inTransaction())
            : BufferedRows.read(cursor, budget);
    return new Outcome(new JdbcResultSet(gate, statement, rows.columns(), source, warnings), -1);
  }

  private long count(Result.Count result) {
    Result.Rows written = result.keys();
    if (written != null) {
      // The statements of a script may write different tables; the last one's keys are kept.
      if (!written.columns().equals(keyColumns)) {
        keyColumns = written.columns();
        keyRows.clear();
      }
      try (RowCursor cursor = written.cursor()) {
        for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
          keyRows.add(row);
        }
      }
    }
    return result.count();
  }

  @Nullable JdbcResultSet resultSet() {
    return current < outcomes.size() ? outcomes.get(current).rows() : null;
  }

  long updateCount() {
    return current < outcomes.size() ? outcomes.get(current).count() : -1;
  }

  /** Moves to the next result, doing to earlier ones what getMoreResults was asked to. */
  void advance(int mode) {
    int next = Math.min(current + 1, outcomes.size());
    if (mode != Statement.KEEP_CURRENT_RESULT) {
      release(outcomes.subList(mode == Statement.CLOSE_ALL_RESULTS ? 0 : current, next));
    }
    current = next;
  }

  JdbcResultSet generatedKeys() {
    if (keys == null || keys.isClosed()) {
      keys =
          new JdbcResultSet(gate, statement, keyColumns, new BufferedRows(keyRows), new Warnings());
    }
    return keys;
  }

  boolean hasOpenResults() {
    return (keys != null && !keys.isClosed())
        || outcomes.stream().map(Outcome::rows).anyMatch(rows -> rows != null && !rows.isClosed());
  }

  void close() {
    gate.release(
        call,
        () -> {
          release(outcomes);
          current = outcomes.size();
          if (keys != null) {
            keys.release();
          }
        });
  }

  private static void release(List<Outcome> outcomes) {
    for (Outcome outcome : outcomes) {
      if (outcome.rows() != null) {
        outcome.rows().release();
      }
    }
  }
}
