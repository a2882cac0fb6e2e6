package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.engine.Isolation;
import dev.accordjdbc.internal.engine.Refusal;
import dev.accordjdbc.internal.engine.Transaction;
import dev.accordjdbc.internal.engine.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A transaction of several statements, with its savepoints and what it takes to run them again. */
final class UnitOfWork {
  private static final int MOST_REPLAYS = 16;

  private final Session session;
  private final Transaction transaction;
  private final Journal journal;
  private final List<Journal.Savepoint> savepoints = new ArrayList<>();
  private @Nullable DbException staleVersion;
  private boolean readUnchecked;

  UnitOfWork(Session session, Isolation isolation) {
    this.session = session;
    transaction = new Transaction(session.database(), isolation);
    journal = new Journal(session, transaction);
  }

  Transaction transaction() {
    return transaction;
  }

  boolean hasWrites() {
    return transaction.hasWrites();
  }

  /** Whether a new transaction could take its place without losing a write, a lock or a check. */
  boolean canRestart() {
    return savepoints.isEmpty() && staleVersion == null && !readUnchecked && transaction.isBlank();
  }

  <T> T write(Invocation invocation, Function<StatementContext, T> statement) {
    checkUsable();
    try {
      return journal.write(invocation, statement);
    } catch (DbException e) {
      if (e.failure() == Failure.STALE_VERSION) {
        staleVersion = e;
      }
      throw e;
    }
  }

  RowCursor query(Invocation invocation, Function<StatementContext, RowCursor> statement) {
    checkUsable();
    View view = transaction.forQuery(invocation.call(), invocation.pageSize(session.settings()));
    journal.queried(view);
    RowCursor rows =
        statement.apply(new StatementContext(session, invocation, view, new Generated()));
    return HeldRows.inTransaction(session, invocation, view, rows);
  }

  /** For a read-only transaction at READ_COMMITTED, which need remember nothing. */
  RowCursor queryUnchecked(Invocation invocation, Function<StatementContext, RowCursor> statement) {
    readUnchecked = true;
    return statement.apply(session.outsideTransaction(invocation));
  }

  Object setSavepoint(@Nullable String name) {
    checkUsable();
    Journal.Savepoint savepoint = journal.savepoint(name);
    savepoints.add(savepoint);
    return savepoint;
  }

  void rollbackTo(Object savepoint) {
    int position = positionOf(savepoint);
    journal.rollbackTo(savepoints.get(position));
    savepoints.subList(position + 1, savepoints.size()).clear();
    staleVersion = null;
  }

  void release(Object savepoint) {
    savepoints.subList(positionOf(savepoint), savepoints.size()).clear();
  }

  Object savepointNamed(String name) {
    for (int i = savepoints.size() - 1; i >= 0; i--) {
      if (name.equalsIgnoreCase(savepoints.get(i).name)) {
        return savepoints.get(i);
      }
    }
    throw Failure.INVALID_SAVEPOINT.because("The transaction has no savepoint named " + name + ".");
  }

  void rollback() {
    transaction.rollbackTo(0);
    transaction.end();
  }

  void commit(Call call) {
    try {
      commitOrReplay(call);
      transaction.end();
    } catch (RuntimeException e) {
      rollback();
      throw e;
    }
  }

  private void commitOrReplay(Call call) {
    if (staleVersion != null) {
      throw staleVersion;
    }
    for (int attempt = 0; ; attempt++) {
      Refusal refusal = transaction.commit(call);
      if (refusal == null) {
        return;
      }
      Refusal.Diagnosis diagnosis = refusal.diagnose();
      DbException error = diagnosis.error();
      String table =
          error instanceof RowConflict conflict ? conflict.table() : refusal.table().toString();
      if (diagnosis.unseen() && attempt < MOST_REPLAYS && journal.canReplay()) {
        Backoff.pause(attempt, call);
        error = journal.replay(call, error, refusal.table());
      } else if (diagnosis.unseen()) {
        // Only a replay could tell a duplicate from a row that ON CONFLICT would have handled.
        error = Journal.asConflict(error, refusal.table());
      }
      if (error != null) {
        session.listener().onConflict(table);
        throw error;
      }
      session.listener().onReplay(table);
    }
  }

  private int positionOf(Object savepoint) {
    int position = savepoints.lastIndexOf(savepoint);
    if (position < 0) {
      throw Failure.INVALID_SAVEPOINT.because(
          "The savepoint is not one of this transaction's: it was released, rolled back past, or made in another.");
    }
    return position;
  }

  private void checkUsable() {

    if (staleVersion != null) {
      throw Failure.TRANSACTION_STATE.because(
          "The transaction met a stale version, and can now only be rolled back, whole or to a savepoint.",
          staleVersion);
    }
  }
}
