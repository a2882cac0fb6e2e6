package dev.accordjdbc.internal.exec.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.cql.BufferedCql;
import dev.accordjdbc.internal.dialect.cql.CqlStatement;
import dev.accordjdbc.internal.dialect.cql.CqlWrite;
import dev.accordjdbc.internal.dialect.cql.DeclaredRules;
import dev.accordjdbc.internal.dialect.cql.Inputs;
import dev.accordjdbc.internal.dialect.cql.Keys;
import dev.accordjdbc.internal.dialect.cql.Unapplied;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.commit.CommitOutline;
import dev.accordjdbc.internal.exec.Batch;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A CQL write, batch or block. In auto-commit the server runs it as it is. The driver carries it
 * out on the buffer in a transaction, on a table whose SQL rules the server does not know, and for
 * an IF on an Accord table, which Cassandra can misjudge and whose lost reply only the driver can
 * resolve.
 */
final class CqlChange implements Command {

  /** Writes share a request up to a size of their bound values, which leaves out their literals. */
  private static final int LONGEST_SHARING_TEXT = 1_000;

  private final CqlStatement statement;
  private final ResolvedCql resolved;

  CqlChange(CqlStatement statement) {
    this.statement = statement;
    resolved = new ResolvedCql(statement);
  }

  @Override
  public int parameterCount() {
    return statement.markers().parameterCount();
  }

  @Override
  public List<Parameter> parameters(Session session) {
    return resolved.in(session).parameters(session);
  }

  @Override
  public @Nullable List<ResultColumn> columns(Session session) {
    return statement.selects() ? resolved.in(session).columns(session) : null;
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    if (statement.selects()) {
      invocation.requireRowsWanted();
    } else if (!statement.isConditional()) {
      invocation.requireCountWanted();
    }
    if (!statement.writes().isEmpty()) {
      session.checkWritable();
    }
    ServerRequest request = resolved.in(session);
    return isBuffered(session, request)
        ? buffer(session, invocation, request)
        : send(session, invocation, request);
  }

  @Override
  public void executeBatch(
      Session session, List<Invocation> invocations, Consumer<Result.Count> counts) {
    Batch.run(
        session,
        invocations.get(0).call(),
        invocations,
        invocation ->
            new Batch.Entry(
                List.of(this), invocation, () -> (Result.Count) execute(session, invocation)),
        counts);
  }

  /** Null unless it would be sent as written and the server's reply tells nothing. */
  @Nullable PlainWrite plainWrite(Session session, Invocation invocation) {
    ServerRequest request = resolved.in(session);
    if (!session.autoCommit() || request.decides() || isBuffered(session, request)) {
      return null;
    }
    session.checkWritable();
    Inputs inputs = CallInputs.of(invocation);
    long count = checkAndCount(session, request, inputs);
    List<PlainWrite.Place> places = new ArrayList<>();
    boolean adds = true;
    for (CqlWrite write : statement.writes()) {
      Table table = request.table(write.table());
      adds &= table.hasCounters() && write.verb() == CqlWrite.Verb.UPDATE;
      try {
        places.add(new PlainWrite.Place(table, Keys.of(table, write).identity(inputs)));
      } catch (DbException e) {
        // It goes by itself, and the server judges a key that the driver cannot read.
        return null;
      }
    }
    boolean shares =
        statement.sort() == CqlStatement.Sort.WRITE
            && count == 1
            && request.cql().length() <= LONGEST_SHARING_TEXT;
    return new PlainWrite(request.toSend(session, invocation), count, places, adds, shares);
  }

  @Override
  public List<String> explain(Session session) {
    ServerRequest request = resolved.in(session);
    String cql = "CQL: " + request.cql();
    if (isBuffered(session, request)) {
      List<String> lines =
          new ArrayList<>(
              List.of(
                  cql,
                  "  Read its rows by key, test any condition and buffer the changes",
                  "Commit: "
                      + (request.usesAccord()
                          ? "one Accord block"
                          : "one lightweight transaction")));
      lines.addAll(new CommitOutline(request.buffered().rowWrites()).checked());
      return lines;
    }
    ServerWrites.check(session, statement, request);
    String path =
        statement.sort() == CqlStatement.Sort.BLOCK
            ? "one Accord block"
            : statement.isConditional() ? "one lightweight transaction" : "a blind write";
    return List.of(cql, "Commit: " + path + ", sent as written");
  }

  private boolean isBuffered(Session session, ServerRequest request) {
    if (!session.autoCommit()) {
      String obstacle = BufferedCql.obstacle(statement, request::table);
      if (obstacle != null) {
        throw Failure.NOT_SUPPORTED.because(
            "A transaction cannot hold "
                + obstacle
                + ", because a rollback could not undo it. Run the statement in auto-commit, or write it in SQL.");
      }
      return true;
    }
    Collection<Table> tables = request.tables().values();
    return ((statement.isConditional() && request.usesAccord())
            || tables.stream()
                .anyMatch(table -> DeclaredRules.anyOn(table) || Constraints.anyOn(session, table)))
        && (statement.writes().size() == 1
            || statement.isConditional()
            || tables.stream().allMatch(table -> table.storage().isAccord()))
        && BufferedCql.obstacle(statement, request::table) == null;
  }

  private Result buffer(Session session, Invocation invocation, ServerRequest request) {
    String keyspace = session.keyspace();
    Supplier<BufferedCql> buffered =
        () -> current(request, resolved.in(session.catalog(), keyspace));
    if (invocation.expectation() == Invocation.Expectation.ROWS) {
      // The outcome has an equals, by which a replay can tell whether it gave the same row.
      return ConditionResults.appliedRow(
          session
              .write(
                  invocation,
                  context ->
                      buffered
                          .get()
                          .execute(context, CallInputs.replayable(invocation, context), true))
              .refusal());
    }
    return session.write(
        invocation,
        context -> {
          Inputs inputs = CallInputs.replayable(invocation, context);
          BufferedCql.Outcome outcome = buffered.get().execute(context, inputs, false);
          Unapplied refusal = outcome.refusal();
          return refusal == null
              ? new Result.Count(outcome.count(), null)
              : ConditionResults.unapplied(session, refusal, inputs);
        });
  }

  /** For a write that runs again, after its table may have changed. */
  private BufferedCql current(ServerRequest first, ServerRequest now) {
    // If the new table cannot be buffered, the commit refuses the old one as changed.
    return (now == first || BufferedCql.obstacle(statement, now::table) == null ? now : first)
        .buffered();
  }

  /**
   * Refuses what may not be sent as written, and otherwise gives the number of rows that it names.
   */
  private long checkAndCount(Session session, ServerRequest request, Inputs inputs) {
    ServerWrites.check(session, statement, request);
    DeclaredRules.check(statement, request::table, inputs);
    long count = 0;
    for (CqlWrite write : statement.writes()) {
      count += Keys.of(request.table(write.table()), write).count(inputs);
    }
    return count;
  }

  private Result send(Session session, Invocation invocation, ServerRequest request) {
    Inputs inputs = CallInputs.of(invocation);
    long count = checkAndCount(session, request, inputs);
    Result.Rows rows = request.send(session, invocation);
    if (statement.selects() || invocation.expectation() == Invocation.Expectation.ROWS) {
      return rows;
    }
    if (statement.isConditional()) {
      @Nullable Object[] row = requireNonNull(rows.cursor().next());
      if (!Boolean.TRUE.equals(row[0])) {
        return ConditionResults.unapplied(
            session, ConditionResults.refusalIn(statement, rows.columns(), row, request), inputs);
      }
    }
    return new Result.Count(statement.isGuardedBlock() ? 0 : count, null);
  }
}
