package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.Isolation;
import dev.accordjdbc.internal.engine.NotAtomic;
import dev.accordjdbc.internal.engine.Refusal;
import dev.accordjdbc.internal.engine.Transaction;
import dev.accordjdbc.internal.engine.View;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Commits a statement that is too big for one commit a piece at a time, under bulk=nonAtomic. Each
 * piece is atomic, keeps the constraints, and checks that its rows are as the statement read them.
 */
final class Pieces implements RowWriter {
  private static final int FIRST_SIZE = 250;

  /** One row's write, to be made in whichever piece it falls. */
  private record Step(
      Table table,
      @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] row,
      Consumer<RowWriter> write) {}

  private final Session session;
  private final Invocation invocation;
  private final Transaction source;
  private final List<Step> steps = new ArrayList<>();

  private Pieces(Session session, Invocation invocation) {
    this.session = session;
    this.invocation = invocation;
    source = new Transaction(session.database(), session.isolation());
    source.readForPieces();
  }

  /** Whether running in pieces could get a statement past this failure. */
  static boolean couldHelp(Session session, DbException e) {
    return session.autoCommit()
        && session.settings().get(Option.BULK) == Option.Bulk.NON_ATOMIC
        && (e.failure() == Failure.LIMIT || e instanceof NotAtomic);
  }

  static <T> T run(
      Session session, Invocation invocation, Function<StatementContext, T> statement) {
    Pieces pieces = new Pieces(session, invocation);
    View view = pieces.view(pieces.source);
    T result =
        new StatementContext(session, invocation, view, new Generated()).runInto(pieces, statement);
    pieces.commitAll(view);
    return result;
  }

  @Override
  public void insert(Table table, @Nullable Object[] row) {
    addChecked(table, row, writer -> writer.insert(table, row));
  }

  @Override
  public void update(Table table, @Nullable Object[] row, BitSet changed) {
    addChecked(table, row, writer -> writer.update(table, row, changed));
  }

  @Override
  public void adjust(Table table, @Nullable Object[] row, Adjustment adjustment) {
    addChecked(table, row, writer -> writer.adjust(table, row, adjustment));
  }

  @Override
  public void delete(Table table, @Nullable Object[] row) {
    addChecked(table, row, writer -> writer.delete(table, row));
  }

  @Override
  public void upsert(Table table, @Nullable Object[] row, BitSet given) {
    steps.add(new Step(table, row, writer -> writer.upsert(table, row, given)));
  }

  @Override
  public void keyChanged(Table table, @Nullable Object[] before, @Nullable Object[] after) {
    throw Failure.NOT_SUPPORTED.because(
        "An UPDATE that changes keys cannot run in pieces, since a failure between two could lose rows."
            + " Update fewer rows at a time. Nothing was written.");
  }

  /** A version is one of the values that each piece checks anyway. */
  @Override
  public void expectVersion(Table table, @Nullable Object[] row, Column version) {}

  /** A row that could not be checked fails the statement now, while nothing is written. */
  private void addChecked(Table table, @Nullable Object[] row, Consumer<RowWriter> write) {
    source.requireRemembered(table, row);
    steps.add(new Step(table, row, write));
  }

  private void commitAll(View original) {
    int size = FIRST_SIZE;
    int done = 0;
    while (done < steps.size()) {
      int end = endOfPiece(done, size);
      try {
        commit(steps.subList(done, end), original);
        done = end;
      } catch (DbException e) {
        if (e.failure() != Failure.LIMIT || end - done == 1) {
          throw done == 0 ? e : stoppedAfter(done, e);
        }
        size = (end - done) / 2;
      }
    }
  }

  private int endOfPiece(int from, int size) {
    Step first = steps.get(from);
    int end = from + 1;
    while (end < steps.size()
        && end - from < size
        && (first.table().storage().isAccord() || samePartition(first, steps.get(end)))) {
      end++;
    }
    return end;
  }

  private static boolean samePartition(Step a, Step b) {
    return a.table() == b.table()
        && a.table().partitionKey().stream()
            .allMatch(column -> Objects.equals(a.row()[column.index()], b.row()[column.index()]));
  }

  private void commit(List<Step> piece, View original) {
    Transaction transaction = new Transaction(session.database(), Isolation.READ_COMMITTED);
    piece.forEach(step -> transaction.adopt(source, step.table(), step.row()));
    View view = view(transaction);
    view.continueStatement(original);
    new StatementContext(session, invocation, view, new Generated())
        .runWrite(
            context -> {
              piece.forEach(step -> step.write().accept(context.writer()));
              return piece.size();
            });
    Refusal refusal = transaction.commit(invocation.call());
    if (refusal != null) {
      throw refusal.diagnose().error();
    }
  }

  private View view(Transaction transaction) {
    return transaction.forWrite(
        invocation.call(), invocation.pageSize(session.settings()), table -> false);
  }

  private DbException stoppedAfter(int done, DbException cause) {
    return PartlyApplied.failure(cause)
        .because(
            "The statement ran in pieces (bulk=nonAtomic) and stopped with "
                + done
                + " of "
                + steps.size()
                + " rows written. Of the next piece: "
                + cause.getMessage(),
            cause);
  }
}
