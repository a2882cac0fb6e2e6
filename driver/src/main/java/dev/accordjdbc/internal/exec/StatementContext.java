package dev.accordjdbc.internal.exec;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.DirectReader;
import dev.accordjdbc.internal.engine.Tokens;
import dev.accordjdbc.internal.engine.View;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import dev.accordjdbc.internal.exec.constraint.EnforcingWriter;
import dev.accordjdbc.internal.options.Option;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run of one statement works with. */
public final class StatementContext implements Context {
  private final Session session;
  private final Invocation invocation;
  private final @Nullable View view;
  private final Generated generated;
  private final RowReader reader;
  private @Nullable RowWriter writer;
  private long writeLimit;
  private boolean writing;

  /** Without a view it reads committed rows and cannot write. */
  StatementContext(
      Session session, Invocation invocation, @Nullable View view, Generated generated) {
    this.session = session;
    this.invocation = invocation;
    this.view = view;
    this.generated = generated;
    RowReader rows =
        view != null
            ? view
            : new DirectReader(
                session.database(), invocation.call(), invocation.pageSize(session.settings()));
    reader = session.readOnly() && !session.autoCommit() ? withoutLocks(rows) : rows;
    writeLimit = session.settings().get(Option.MAX_TRANSACTION_ROWS);
  }

  /** A lock is a write of the commit's, which a read-only transaction does not make. */
  private static RowReader withoutLocks(RowReader rows) {
    return read -> {
      if (read.purpose() == TableRead.Purpose.FOR_UPDATE) {
        throw Failure.READ_ONLY.because(
            "A read-only transaction cannot lock rows. Drop FOR UPDATE, or call setReadOnly(false).");
      }
      return rows.read(read);
    };
  }

  /** Runs a statement that writes, with the constraint checks that follow it. */
  <T> T runWrite(Function<StatementContext, T> statement) {
    writing = true;
    T result = statement.apply(this);
    if (writer instanceof EnforcingWriter enforcing) {
      enforcing.finish();
    }
    transactionView().finish();
    return result;
  }

  /** Runs a statement whose writes go to another writer, however many they are. */
  <T> T runInto(RowWriter target, Function<StatementContext, T> statement) {
    writer = target;
    writeLimit = session.settings().get(Option.MAX_REMEMBERED_ROWS);
    return statement.apply(this);
  }

  public Call call() {
    return invocation.call();
  }

  /**
   * The foreign keys to a table, by their own tables. The commit fails if it writes the table and
   * they have changed.
   */
  public List<Map.Entry<TableName, Constraint.ForeignKey>> relyOnReferences(Table table) {
    return transactionView().relyOnReferences(table);
  }

  public Tokens tokens() {
    return transactionView().tokens();
  }

  @Override
  public RowReader reader() {
    return reader;
  }

  @Override
  public RowWriter writer() {
    if (writer == null) {
      writer = Constraints.enforcing(session, reader, transactionView().writer(), this);
    }
    return writer;
  }

  @Override
  public @Nullable Object parameter(int index) {
    return invocation.arguments()[index];
  }

  @Override
  public Instant now() {
    return generated.now();
  }

  @Override
  public <T> T generate(Supplier<T> generator) {
    // A query never runs again, and could generate without end.
    return writing ? generated.next(generator.getClass(), generator) : generator.get();
  }

  @Override
  public long nextValue(TableName sequence) {
    Supplier<Long> next =
        () -> {
          long value = Sequences.of(session.cluster()).next(session, sequence, call());
          session.lastValues().put(sequence, value);
          return value;
        };
    return writing ? generated.next(sequence, next) : next.get();
  }

  @Override
  public long currentValue(TableName sequence) {
    Supplier<Long> last =
        () -> {
          Long value = session.lastValues().get(sequence);
          if (value == null) {
            throw Failure.INVALID_DATA.because(
                "This connection has not yet taken a value from " + sequence + ".");
          }
          return value;
        };
    return writing ? generated.next(List.of(sequence), last) : last.get();
  }

  @Override
  public String user() {
    return session.settings().role();
  }

  @Override
  public long memoryBudget() {
    return session.settings().get(Option.QUERY_MEMORY);
  }

  @Override
  public long writeLimit() {
    return writeLimit;
  }

  @Override
  public void checkAlive() {
    invocation.call().checkAlive();
  }

  private View transactionView() {
    return requireNonNull(view, "A statement outside any transaction tried to write");
  }
}
