package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.exec.Batch;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.HeldRows;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Invocation.Expectation;
import dev.accordjdbc.internal.exec.KeyRequest;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.jdbc.convert.JdbcValues;
import dev.accordjdbc.internal.options.Option;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One run of a statement, script or batch. */
final class Execution {
  static final Object[] NO_ARGUMENTS = {};

  private static final String TOO_LARGE_TO_HOLD =
      "The result takes more memory than queryMemory allows."
          + " It is held in memory because it is scrollable, holdable, or followed by"
          + " another statement. Read it forward-only, set a row limit, or raise queryMemory.";

  final Results results;

  private final JdbcStatement statement;
  private final Call call;
  private final KeyRequest keyRequest;

  Execution(JdbcStatement statement, Call call, KeyRequest keyRequest) {
    this.statement = statement;
    this.call = call;
    this.keyRequest = keyRequest;
    results = new Results(statement);
  }

  Call call() {
    return call;
  }

  /** Runs the commands in order, each with its share of the arguments, until one fails. */
  void run(
      Session session,
      List<Command> commands,
      @Nullable Object[] arguments,
      Expectation expectation) {
    if (expectation == Expectation.ROWS && commands.size() != 1) {
      throw Failure.WRONG_RESULT_KIND.because(
          "executeQuery takes one statement, but the text holds "
              + commands.size()
              + ". Use execute and getMoreResults.");
    }
    each(session, commands, arguments, expectation, (result, last) -> keep(session, result, last));
  }

  /** Runs a batch of texts, handing over each count until one fails. */
  void runTexts(
      Session session,
      List<String> texts,
      Function<String, List<Command>> parser,
      LongConsumer counts) {
    Invocation invocation = invocation(NO_ARGUMENTS, Expectation.COUNT);
    Batch.run(
        session,
        call,
        texts,
        text -> {
          List<Command> commands = parser.apply(text);
          return new Batch.Entry(
              commands,
              invocation,
              () -> new Result.Count(runForCount(session, commands, NO_ARGUMENTS), null));
        },
        result -> counts.accept(result.count()));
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
    Command command = commands.get(0);
    call.checkAlive();
    try {
      command.bindAndExecuteBatch(
          session,
          batch,
          arguments -> invocation(resolve(session, command, arguments), Expectation.COUNT),
          result -> counts.accept(results.takeKeys(result)));
    } finally {
      closeStreamsIfTransactionEnded(session);
    }
  }

  void close() {
    statement.gate.release(call, results::close);
  }

  /** Runs one entry of a batch, which may be a script, and gives its update count. */
  private long runForCount(Session session, List<Command> commands, @Nullable Object[] arguments) {
    long[] total = {0};
    each(
        session,
        commands,
        arguments,
        Expectation.COUNT,
        (result, last) -> total[0] += results.takeKeys((Result.Count) result));
    return total[0];
  }

  private void each(
      Session session,
      List<Command> commands,
      @Nullable Object[] arguments,
      Expectation expectation,
      BiConsumer<Result, Boolean> consumer) {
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
        result = command.execute(session, invocation(resolve(session, command, own), expectation));
      } finally {
        closeStreamsIfTransactionEnded(session);
      }
      consumer.accept(result, i == commands.size() - 1);
    }
  }

  private static @Nullable Object[] resolve(
      Session session, Command command, @Nullable Object[] arguments) {
    return JdbcValues.resolve(arguments, () -> command.parameters(session));
  }

  private Invocation invocation(@Nullable Object[] arguments, Expectation expectation) {
    return new Invocation(
        arguments, expectation, keyRequest, statement.fetchSize, statement.maxRows, call);
  }

  private void closeStreamsIfTransactionEnded(Session session) {
    if (!session.inTransaction()) {
      statement.gate.closeTransactionStreams();
    }
  }

  private void keep(Session session, Result result, boolean last) {
    if (!(result instanceof Result.Rows rows)) {
      results.addCount((Result.Count) result);
      return;
    }
    RowCursor cursor = LimitedCursor.of(rows.cursor(), statement.maxRows, statement.maxFieldSize);
    Warnings warnings = new Warnings();
    // The later statements of a script must not change what an earlier query returns.
    RowSource source =
        last && !statement.kind.scrollable() && !statement.kind.holdable()
            ? StreamedRows.open(statement.gate, call, cursor, warnings, session.inTransaction())
            : hold(session, cursor, rows.cursor().isInMemory());
    results.addRows(rows.columns(), source, warnings);
  }

  private static BufferedRows hold(Session session, RowCursor cursor, boolean inMemory) {
    // Refusing the rows that a write returned would report that write as failed.
    long budget = inMemory ? Long.MAX_VALUE : session.settings().get(Option.QUERY_MEMORY);
    try (cursor) {
      return new BufferedRows(HeldRows.drain(cursor, Long.MAX_VALUE, budget, TOO_LARGE_TO_HOLD));
    }
  }
}
