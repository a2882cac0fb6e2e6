package dev.accordjdbc.internal.exec.cql;

import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.cql.Markers;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** DESCRIBE, and the statements about roles and permissions. The server runs them as they are. */
public final class AdminCommand implements Command {
  private static final Set<String> READS = Set.of("describe", "desc", "list");
  private static final Set<String> CHANGES = Set.of("create", "alter", "drop", "add");
  private static final Set<String> SUBJECTS = Set.of("role", "user", "identity", "generated");

  private final StatementText statement;
  private final boolean reads;

  private AdminCommand(StatementText statement, boolean reads) {
    this.statement = statement;
    this.reads = reads;
  }

  public static @Nullable Command recognise(StatementText statement) {
    TokenReader in = new TokenReader(statement);
    boolean reads = READS.stream().anyMatch(in::at);
    boolean changes =
        in.at("grant")
            || in.at("revoke")
            || (CHANGES.stream().anyMatch(in::at) && SUBJECTS.stream().anyMatch(in.peek(1)::is));
    if (!reads && !changes) {
      return null;
    }
    if (new Markers(statement).parameterCount() > 0) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra takes no parameters in this statement. Write the values as literals.");
    }
    return new AdminCommand(statement, reads);
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    Call call = invocation.call();

    if (reads) {
      invocation.requireRowsWanted();
      Function<String, Result.Rows> server =
          cql -> ServerRows.of(session.requests().read(request(session, cql), call), call);
      return statement.tokens().get(0).is("list")
          ? server.apply(statement.source())
          : Describe.run(statement, session, server);
    }
    // CREATE ROLE WITH GENERATED PASSWORD returns the password.
    if (statement.tokens().stream().noneMatch(token -> token.is("generated"))) {
      invocation.requireCountWanted();
    }
    session.checkWritable();
    if (!session.autoCommit()) {
      throw Failure.NOT_SUPPORTED.because(
          "A change of roles or permissions cannot be rolled back. Run it in auto-commit.");
    }
    try {
      Result.Rows rows =
          ServerRows.of(session.requests().write(request(session, statement.source()), call), call);
      return rows.columns().isEmpty() || invocation.expectation() == Invocation.Expectation.COUNT
          ? Result.Count.ZERO
          : rows;
    } catch (DbException e) {
      throw withoutPassword(e);
    }
  }

  private static SimpleStatement request(Session session, String cql) {
    String keyspace = session.keyspace();
    return SimpleStatement.newInstance(cql)
        .setKeyspace(keyspace == null ? null : CqlText.name(keyspace));
  }

  /** The server's syntax errors quote the text around the fault. */
  private DbException withoutPassword(DbException error) {
    if (error.failure() != Failure.SYNTAX
        || statement.tokens().stream()
            .allMatch(token -> !token.is("password") && token.type() != Token.Type.STRING)) {
      return error;
    }
    return Failure.SYNTAX.because(
        "The server found a syntax error. Its message is left out, since it may quote a password.");
  }
}
