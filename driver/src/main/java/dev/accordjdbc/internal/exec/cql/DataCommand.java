package dev.accordjdbc.internal.exec.cql;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.cql.CqlStatement;
import dev.accordjdbc.internal.dialect.cql.CqlSyntax;
import dev.accordjdbc.internal.dialect.cql.Lifting;
import dev.accordjdbc.internal.dialect.cql.Markers;
import dev.accordjdbc.internal.dialect.cql.TableReference;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.SqlCommand;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A query or write of one table that may be SQL or CQL. Its tokens decide, together with the types
 * of the table: {@code SET n = n + 1} is CQL on a counter.
 */
public final class DataCommand implements Command {
  private record Route(@Nullable String keyspace, @Nullable Table table, Command command) {
    /** Asks only for a name that was found, since the catalog asks the server about any other. */
    boolean holdsIn(Session session) {
      return Objects.equals(keyspace, session.keyspace())
          && (table == null || table.equals(session.catalog().find(table.name())));
    }
  }

  private final StatementText statement;
  private final TableReference target;
  private final Markers markers;
  private final @Nullable SqlCommand plainSql;
  private volatile @Nullable Route route;

  private DataCommand(StatementText statement, TableReference target) {
    this.statement = statement;
    this.target = target;
    markers = new Markers(statement);
    // Parsed now where that is possible, so that a script with a syntax error does not start.
    plainSql = Lifting.isNeeded(statement) ? null : new SqlCommand(statement);
  }

  /** The command for any statement that reads or writes rows. */
  public static Command of(StatementText statement) {
    String clause = CqlSyntax.clauseOf(statement);
    if (clause != null) {
      return cql(statement, clause);
    }
    TableReference target = TableReference.target(statement);
    if (target != null) {
      return new DataCommand(statement, target);
    }
    Markers markers = new Markers(statement);
    Lifting lifting = Lifting.of(statement, markers, null);
    return lifting == null || !lifting.isKnown()
        ? new SqlCommand(statement)
        : new LiftedCommand(lifting, markers);
  }

  private static Command cql(StatementText text, String clause) {
    CqlStatement statement = new CqlStatement(text);
    return statement.sort() == CqlStatement.Sort.QUERY
        ? new CqlQuery(statement, clause)
        : new CqlChange(statement);
  }

  /** The SQL or CQL command that it is for this session's table. */
  public Command route(Session session) {
    Route known = route;
    if (known == null || !known.holdsIn(session)) {
      Table table = findTarget(session);
      known = new Route(session.keyspace(), table, choose(session, table));
      route = known;
    }
    return known.command();
  }

  /** As SQL finds it: a quoted name that matches nothing is tried in lower case. */
  private @Nullable Table findTarget(Session session) {
    TableName name = target.in(session.keyspace());
    if (name == null) {
      return null;
    }
    Table table = session.catalog().find(name);
    TableName folded =
        new TableName(
            name.keyspace().toLowerCase(Locale.ROOT), name.name().toLowerCase(Locale.ROOT));
    return table != null || folded.equals(name) ? table : session.catalog().find(folded);
  }

  private Command choose(Session session, @Nullable Table table) {
    String clause = table == null ? null : CqlSyntax.clauseOf(statement, table);
    if (clause != null) {
      return cql(statement, clause);
    }
    Lifting lifting = Lifting.of(statement, markers, table);
    if (lifting != null && !lifting.isKnown()) {
      return cql(statement, "a value that only the server can work out");
    }
    Command sql =
        lifting != null
            ? new LiftedCommand(lifting, markers)
            : plainSql != null ? plainSql : new SqlCommand(statement);
    try {
      sql.parameters(session);
      return sql;
    } catch (DbException e) {
      if (isUserFunctionCall(session, e)) {
        return cql(statement, "a user-defined function");
      }
      throw e;
    }
  }

  /** Only the schema tells a user's function from a misspelt one of SQL's. */
  private boolean isUserFunctionCall(Session session, DbException error) {
    if (error.failure() != Failure.UNKNOWN_FUNCTION || !CqlSyntax.namesItsTablePlainly(statement)) {
      return false;
    }
    Set<String> calls = CqlSyntax.callsOf(statement);
    for (String sort : List.of("function", "aggregate")) {
      SimpleStatement query =
          SimpleStatement.newInstance("SELECT " + sort + "_name FROM system_schema." + sort + "s");
      Call call = Call.unlimited();
      try (RowCursor names =
          ServerRows.of(
                  session.requests().read(query.setConsistencyLevel(ConsistencyLevel.ONE), call),
                  call)
              .cursor()) {
        for (@Nullable Object[] row = names.next(); row != null; row = names.next()) {
          if (calls.contains(String.valueOf(row[0]))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  @Override
  public int parameterCount() {
    return markers.parameterCount();
  }

  @Override
  public List<Parameter> parameters(Session session) {
    return route(session).parameters(session);
  }

  @Override
  public @Nullable List<ResultColumn> columns(Session session) {
    return route(session).columns(session);
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    return route(session).execute(session, invocation);
  }

  @Override
  public void executeBatch(
      Session session, List<Invocation> invocations, Consumer<Result.Count> counts) {
    route(session).executeBatch(session, invocations, counts);
  }

  @Override
  public List<String> explain(Session session) {
    return route(session).explain(session);
  }
}
