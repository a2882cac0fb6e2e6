package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.Transaction;
import dev.accordjdbc.internal.engine.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a transaction's writes and keeps what the application was told, so that after a conflict
 * they can run again on fresh values. If every answer is the same, the application cannot tell.
 */
final class Journal {
  private static final int MOST_STEPS = 10_000;

  /**
   * Failures that say something of the data. Others, such as a timeout, tell the application
   * nothing.
   */
  private static final Set<String> ANSWER_CLASSES = Set.of("21", "22", "23", "40");

  /** Something that happened, and can be done again. Returns whether it came out the same. */
  private interface Step {
    boolean repeat(Call call);
  }

  /**
   * A point to roll back to. Replaying moves it, since the writes before it may differ in number.
   */
  static final class Savepoint {
    final @Nullable String name;
    private int mark;

    private Savepoint(@Nullable String name) {
      this.name = name;
    }
  }

  private final Session session;
  private final Transaction transaction;
  private final List<Step> steps = new ArrayList<>();

  Journal(Session session, Transaction transaction) {
    this.session = session;
    this.transaction = transaction;
  }

  <T> T write(Invocation invocation, Function<StatementContext, T> statement) {
    Generated generated = new Generated();
    T result;
    try {
      result = run(invocation, statement, generated);
    } catch (DbException e) {
      if (isAnswer(e)) {
        add(call -> failsAlike(e, () -> run(invocation.on(call), statement, generated)));
      }
      throw e;
    }
    add(call -> Objects.equals(result, run(invocation.on(call), statement, generated)));
    return result;
  }

  /** A query of a table with pending writes may have shown values that a replay would alter. */
  void queried(View view) {
    if (transaction.hasWrites()) {
      Set<Table> tables = view.tablesRead();
      // A cascade may write a table in one run and not in the other, with the same count.
      Set<Table> written = transaction.tablesEverWritten();
      add(
          (Query)
              call ->
                  tables.stream().noneMatch(t -> written.contains(t) || transaction.hasWritten(t)));
    }
  }

  Savepoint savepoint(@Nullable String name) {
    Savepoint savepoint = new Savepoint(name);
    doNowAndAgain(() -> savepoint.mark = transaction.mark());
    return savepoint;
  }

  void rollbackTo(Savepoint savepoint) {
    doNowAndAgain(() -> transaction.rollbackTo(savepoint.mark));
  }

  boolean canReplay() {
    return steps.size() < MOST_STEPS;
  }

  /**
   * Runs everything again.
   *
   * @param suspected what to report if nothing more exact is learned
   * @return null if the application would have seen the same; otherwise the error for it
   */
  @Nullable DbException replay(Call call, DbException suspected, Table table) {
    // After a scan nothing commits again. But only a replay tells a duplicate that a statement
    // would have failed on from one that it would have resolved, as ON CONFLICT does.
    boolean noticeable = transaction.hasScanned();
    if (noticeable && suspected.failure() != Failure.DUPLICATE_KEY) {
      return suspected;
    }
    transaction.resetForReplay();
    for (Step step : steps) {
      try {
        boolean same = step.repeat(call);
        if (!same && !(step instanceof Query)) {
          return asConflict(suspected, table);
        }
        noticeable |= !same;
      } catch (DbException e) {
        // A violation is what the application would have met had it come a moment later.
        boolean exact =
            e.failure().sqlState().startsWith("23")
                && e.failure() != Failure.CHECK
                && e.failure() != Failure.NOT_NULL;
        return exact || e.failure() == Failure.STALE_VERSION || !isAnswer(e)
            ? e
            : asConflict(suspected, table);
      }
    }
    return noticeable ? asConflict(suspected, table) : null;
  }

  /**
   * A step that forbids a second commit, but after which the replay may still find the exact error.
   */
  private interface Query extends Step {}

  static DbException asConflict(DbException suspected, Table table) {
    return suspected instanceof RowConflict
        ? suspected
        : RowConflict.changed(
            table, List.of(), "another transaction has inserted a row that was absent");
  }

  private <T> T run(
      Invocation invocation, Function<StatementContext, T> statement, Generated generated) {
    int mark = transaction.mark();
    View view =
        transaction.forWrite(
            invocation.call(), invocation.pageSize(session.settings()), table -> false);
    try {
      return new StatementContext(session, invocation, view, generated.rewound())
          .runWrite(statement);
    } catch (RuntimeException | Error e) {
      transaction.rollbackTo(mark);
      throw e;
    }
  }

  private static boolean failsAlike(DbException first, Runnable statement) {
    try {
      statement.run();
      return false;
    } catch (DbException again) {
      if (!isAnswer(again)) {
        throw again;
      }
      return again.failure() == first.failure() && again.getMessage().equals(first.getMessage());
    }
  }

  private static boolean isAnswer(DbException e) {
    return ANSWER_CLASSES.contains(e.failure().sqlState().substring(0, 2));
  }

  private void doNowAndAgain(Runnable action) {
    action.run();
    add(
        call -> {
          action.run();
          return true;
        });
  }

  private void add(Step step) {
    if (steps.size() < MOST_STEPS) {
      steps.add(step);
    }
  }
}
