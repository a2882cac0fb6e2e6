package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.Script;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The statements that act on the connection: transactions, savepoints, the keyspace and EXPLAIN.
 */
public final class ControlCommands {
  private static final Map<String, String> SHELL_COMMANDS =
      Map.of(
          "consistency", "Set the option consistency in the URL.",
          "serial", "Set the option serialConsistency in the URL.",
          "paging", "Call setFetchSize, or set the option fetchSize.",
          "source", "Read the file and pass its text to execute.",
          "tracing", "Use EXPLAIN, or a listener.",
          "capture", "Use COPY TO.",
          "expand", "Leave it out.",
          "login", "Open another connection.");

  private ControlCommands() {}

  /**
   * The command for a control statement, or null for any other.
   *
   * @param others recognises the statement that follows EXPLAIN
   */
  public static @Nullable Command recognise(
      StatementText statement, Function<StatementText, Command> others) {
    TokenReader in = new TokenReader(statement);
    if (in.peek().type() != Token.Type.WORD
        || Script.isBatch(statement.tokens())
        || Script.isBlock(statement.tokens())) {
      return null;
    }
    String verb = in.next().value();
    if (verb.equals("explain")) {
      return explain(in, others);
    }
    if (SHELL_COMMANDS.containsKey(verb)) {
      throw Failure.NOT_SUPPORTED.because(
          verb.toUpperCase(Locale.ROOT)
              + " is a command of cqlsh, not of CQL. "
              + SHELL_COMMANDS.get(verb));
    }
    Command command =
        switch (verb) {
          case "begin", "start" -> begin(in);
          case "commit", "end" -> commit(in);
          case "rollback" -> rollback(in);
          case "savepoint" -> savepoint(in.name());
          case "release" -> release(savepointName(in));
          case "use" -> use(in.name());
          case "set" -> set(in);
          case "call" -> call(in);
          default -> null;
        };
    if (command != null) {
      in.expectEnd();
    }
    return command;
  }

  private static Command explain(TokenReader in, Function<StatementText, Command> others) {
    if (in.at("analyze")) {
      throw Failure.NOT_SUPPORTED.because("EXPLAIN never runs its statement. Leave out ANALYZE.");
    }
    in.accept("plan", "for");
    if (in.atEnd() || in.at("explain")) {
      throw in.expected("a query or a write");
    }
    StatementText text = in.statement();
    Command explained =
        others.apply(Lexer.statement(text.source(in.position(), text.tokens().size())));
    return new TextQuery("plan", explained::explain);
  }

  private static Command begin(TokenReader in) {
    skipNoiseWord(in);
    if (in.at("isolation") || in.at("read")) {
      throw transactionModes();
    }
    return action((session, call) -> session.begin());
  }

  private static Command commit(TokenReader in) {
    skipNoiseWord(in);
    return action(Session::commit);
  }

  private static Command rollback(TokenReader in) {
    skipNoiseWord(in);
    if (!in.accept("to")) {
      return action((session, call) -> session.rollback());
    }
    String name = savepointName(in);
    return action((session, call) -> session.rollbackTo(session.savepointNamed(name)));
  }

  private static void skipNoiseWord(TokenReader in) {
    if (!in.accept("work")) {
      in.accept("transaction");
    }
  }

  private static String savepointName(TokenReader in) {
    if (in.peek(1).isName()) {
      in.expect("savepoint");
    }
    return in.name();
  }

  private static Command savepoint(String name) {
    return action((session, call) -> session.setSavepoint(name));
  }

  private static Command release(String name) {
    return action((session, call) -> session.release(session.savepointNamed(name)));
  }

  private static Command use(String keyspace) {
    return action((session, call) -> session.setKeyspace(keyspace));
  }

  private static Command set(TokenReader in) {
    if (in.accept("schema")) {
      return use(in.peek().type() == Token.Type.STRING ? in.next().value() : in.name());
    }
    if (in.at("transaction") || in.at("session", "characteristics")) {
      throw transactionModes();
    }
    throw in.expected("SCHEMA");
  }

  private static DbException transactionModes() {
    return Failure.NOT_SUPPORTED.because(
        "A transaction takes its modes from the connection. Call setTransactionIsolation or setReadOnly.");
  }

  private static Command call(TokenReader in) {
    if (!in.accept("current_schema")) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra has no stored procedures. Call a function with SELECT.");
    }
    in.accept("(", ")");
    return new TextQuery(
        "current_schema", session -> Collections.singletonList(session.keyspace()));
  }

  private static Command action(BiConsumer<Session, Call> work) {
    return (session, invocation) -> {
      invocation.requireCountWanted();
      work.accept(session, invocation.call());
      return Result.Count.ZERO;
    };
  }
}
