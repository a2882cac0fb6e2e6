package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.Isolation;
import dev.accordjdbc.internal.engine.Refusal;
import dev.accordjdbc.internal.engine.Transaction;
import dev.accordjdbc.internal.engine.View;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements in transactions of their own. The application has seen nothing, so conflicts are
 * retried.
 */
final class AutoCommit {
  private static final int MOST_ATTEMPTS = 64;

  /** A block of about this many rows costs the server least for each. */
  private static final int ROWS_TOGETHER = 64;

  private static final String TOO_LARGE_TO_CHECK =
      "Above READ_COMMITTED a query in auto-commit is held in memory until it is checked, and this"
          + " one is larger than queryMemory. Raise that limit, or lower the level.";

  private final Session session;

  AutoCommit(Session session) {
    this.session = session;
  }

  /**
   * The first attempt guesses the rows where it can and lets the commit prove them: one round trip.
   */
  <T> T write(Invocation invocation, Isolation isolation, Function<StatementContext, T> statement) {
    Generated generated = new Generated();
    Call call = invocation.call();
    boolean mayGuess = true;
    for (int attempt = 0; ; mayGuess = false) {
      Transaction transaction = new Transaction(session.database(), isolation);
      T result;
      try {
        result = run(transaction, invocation, mayGuess, generated.rewound(), statement);
      } catch (DbException e) {
        if (transaction.hasGuessed()) {
          continue;
        }
        throw e;
      }
      if (transaction.hasGuessed() && !transaction.hasWrites()) {
        continue;
      }
      Refusal refusal = transaction.commit(call);
      if (refusal == null) {
        return result;
      }
      if (!transaction.hasGuessed()) {
        beforeRetry(refusal, attempt++, call);
      }
    }
  }

  /** The rows are held back until the check has passed. */
  RowCursor checkedQuery(Invocation invocation, Function<StatementContext, RowCursor> statement) {
    try {
      return checkedRows(invocation, statement);
    } catch (DbException e) {
      throw e.failure() == Failure.LIMIT
          ? Failure.LIMIT.because(
              e.getMessage()
                  + " At "
                  + session.isolation()
                  + " every row that a query reads is checked. "
                  + Isolation.HOW_TO_LOWER,
              e)
          : e;
    }
  }

  private RowCursor checkedRows(
      Invocation invocation, Function<StatementContext, RowCursor> statement) {
    for (int attempt = 0; ; attempt++) {
      Transaction transaction = new Transaction(session.database(), session.isolation());
      View view = transaction.forQuery(invocation.call(), invocation.pageSize(session.settings()));
      List<@Nullable Object[]> rows;
      try (RowCursor cursor =
          statement.apply(new StatementContext(session, invocation, view, new Generated()))) {
        rows =
            HeldRows.drain(
                cursor,
                HeldRows.wanted(invocation),
                session.settings().get(Option.QUERY_MEMORY),
                TOO_LARGE_TO_CHECK);
      }
      Refusal refusal = transaction.commit(invocation.call());
      if (refusal == null) {
        return RowCursor.of(rows);
      }
      beforeRetry(refusal, attempt, invocation.call());
    }
  }

  /**
   * Commits the first few of a batch's statements in one block, which is all that running them one
   * by one could show.
   *
   * @return their results; none if they must go one by one, in which case nothing was written
   */
  List<SqlWrite.Written> writeTogether(List<SqlBatch.Entry> entries, List<TableRead> firstReads) {
    Map<TableName, Long> lastValues = Map.copyOf(session.lastValues());
    List<SqlWrite.Written> results = tryTogether(entries, firstReads);
    if (results.isEmpty()) {
      // Or currval would give a statement the value that a later one took in this attempt.
      session.lastValues().clear();
      session.lastValues().putAll(lastValues);
    }
    return results;
  }

  private List<SqlWrite.Written> tryTogether(
      List<SqlBatch.Entry> entries, List<TableRead> firstReads) {
    Transaction transaction = new Transaction(session.database(), session.isolation());
    List<SqlWrite.Written> results = new ArrayList<>();
    try {
      if (!firstReads.isEmpty()) {
        transaction.prefetch(firstReads);
      }
      for (int i = 0; i < entries.size() && transaction.writtenRows() < ROWS_TOGETHER; i++) {
        Invocation invocation = entries.get(i).invocation();
        results.add(
            run(
                transaction,
                invocation,
                firstReads.isEmpty(),
                new Generated(),
                entries.get(i).write().checked(invocation)));
      }
      boolean unproved = transaction.hasGuessed() && !transaction.hasWrites();
      return !unproved && transaction.commit(entries.get(0).invocation().call()) == null
          ? results
          : List.of();
    } catch (DbException e) {
      if (e.failure() == Failure.COMMIT_UNKNOWN) {
        throw e;
      }
      return List.of();
    }
  }

  private <T> T run(
      Transaction transaction,
      Invocation invocation,
      boolean mayGuess,
      Generated generated,
      Function<StatementContext, T> statement) {
    View view =
        transaction.forWrite(
            invocation.call(),
            invocation.pageSize(session.settings()),
            table -> mayGuess && !Constraints.anyOn(session, table));
    return new StatementContext(session, invocation, view, generated).runWrite(statement);
  }

  private void beforeRetry(Refusal refusal, int attempt, Call call) {
    String table = refusal.table().toString();
    if (attempt >= MOST_ATTEMPTS) {
      session.listener().onConflict(table);
      throw RowConflict.changed(
          refusal.table(),
          List.of(),
          "other transactions changed its rows " + MOST_ATTEMPTS + " times in a row");
    }
    session.listener().onReplay(table);
    Backoff.pause(attempt, call);
  }
}
