package dev.accordjdbc.internal.exec.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.cql.CqlStatement;
import dev.accordjdbc.internal.dialect.cql.Inputs;
import dev.accordjdbc.internal.dialect.cql.Keys;
import dev.accordjdbc.internal.dialect.cql.SqlTwin;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.engine.Database;
import dev.accordjdbc.internal.engine.Isolation;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.options.Option;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A CQL SELECT. The server answers it, unless it is part of a transaction: then its rows must
 * include pending writes and be checked at commit, so it runs as SQL or is refused.
 */
final class CqlQuery implements Command {
  private enum Path {
    SERVER,
    SERVER_WITH_CHECK,
    SQL
  }

  private final CqlStatement statement;
  private final String clause;
  private final ResolvedCql resolved;
  private final @Nullable StatementText twinText;
  private volatile @Nullable Command twin;

  CqlQuery(CqlStatement statement, String clause) {
    this.statement = statement;
    this.clause = clause;
    resolved = new ResolvedCql(statement);
    StatementText sql = SqlTwin.of(statement.text());
    twinText = sql == null || sql.source().equals(statement.text().source()) ? null : sql;
  }

  @Override
  public int parameterCount() {
    return statement.markers().parameterCount();
  }

  @Override
  public List<Parameter> parameters(Session session) {
    ServerRequest request = resolved.in(session);
    return path(session, request) == Path.SQL
        ? twin().parameters(session)
        : request.parameters(session);
  }

  @Override
  public @Nullable List<ResultColumn> columns(Session session) {
    ServerRequest request = resolved.in(session);
    return path(session, request) == Path.SQL ? twin().columns(session) : request.columns(session);
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    invocation.requireRowsWanted();
    ServerRequest request = resolved.in(session);
    Path path = path(session, request);
    if (path == Path.SQL) {
      return twin().execute(session, invocation);
    }
    Table table = request.firstTable();
    if (path == Path.SERVER_WITH_CHECK) {
      remember(session, invocation, table);
    } else if (scans(table)) {
      session.database().beginScan(table, !usesIndex(table));
    }
    return request.send(session, invocation);
  }

  @Override
  public List<String> explain(Session session) {
    ServerRequest request = resolved.in(session);
    if (path(session, request) == Path.SQL) {
      return twin().explain(session);
    }
    Table table = request.firstTable();
    return List.of(
        "CQL: " + request.cql(), scans(table) ? "  Scan of " + table : "  Keyed read of " + table);
  }

  private boolean scans(Table table) {
    return !new Keys(table, statement.where()).namesPartitions();
  }

  private boolean usesIndex(Table table) {

    Set<String> searched =
        statement.where().stream()
            .map(relation -> relation.target().column())
            .collect(Collectors.toSet());
    // An index on part of a collection has a target such as values(tags).
    return statement.has("ann", "of")
        || table.definition().indexes().stream()
            .anyMatch(
                index -> searched.contains(index.target().replaceAll("^\\w+\\(\"?|\"?\\)$", "")));
  }

  private Path path(Session session, ServerRequest request) {
    Table table = request.firstTable();
    // Only a query that fits one page, by its LIMIT, is read in the way that loses rows.
    if (table.storage().isAccord()
        && statement.has("limit")
        && new Keys(table, statement.where()).listsPartitions()) {
      if (twinText == null) {
        throw Failure.NOT_SUPPORTED.because(
            table
                + " is an Accord table, where Cassandra can leave rows out of the answer to IN on the partition key with a LIMIT. Leave out LIMIT, ask for one partition at a time, or write the query without "
                + clause
                + ".");
      }
      return Path.SQL;
    }
    boolean readCommitted = session.isolation() == Isolation.READ_COMMITTED;
    boolean unchecked = (readCommitted && session.readOnly()) || Database.isSystem(table);
    if (session.autoCommit() || unchecked) {
      return Path.SERVER;
    }
    if (twinText != null) {
      return Path.SQL;
    }
    boolean keyed = new Keys(table, statement.where()).namesRows();
    if (keyed && readCommitted && !session.hasPendingWrites()) {
      return Path.SERVER_WITH_CHECK;
    }
    throw Failure.NOT_SUPPORTED.because(
        "Only the server can answer a query with "
            + clause
            + ", and a transaction could neither add its pending writes to the answer nor check it at commit."
            + " Run it in auto-commit, or on a read-only connection at READ COMMITTED.");
  }

  /**
   * Reads the rows through the transaction first. The server's answer is then no older than what
   * the commit checks, so no update that the application missed can be lost.
   */
  private void remember(Session session, Invocation invocation, Table table) {
    Keys keys = new Keys(table, statement.where());
    Inputs inputs = CallInputs.of(invocation);
    if (keys.count(inputs) > session.settings().get(Option.MAX_REMEMBERED_ROWS)) {
      throw Failure.LIMIT.because(
          "The query names more rows than maxRememberedRows allows in a transaction.");
    }
    BitSet columns = new BitSet();
    columns.set(0, table.columns().size());
    Access access = new Access.Keyed(keys.evaluate(inputs).stream().map(Slice::of).toList(), false);
    TableRead read =
        new TableRead(
            table, access, columns, null, TableRead.NO_LIMIT, TableRead.Purpose.QUERY, null);
    try (RowCursor rows = session.query(invocation, context -> context.reader().read(read))) {
      while (rows.next() != null) {
        invocation.call().checkAlive();
      }
    }
  }

  private Command twin() {
    Command known = twin;
    if (known == null) {
      known = DataCommand.of(requireNonNull(twinText));
      twin = known;
    }
    return known;
  }
}
