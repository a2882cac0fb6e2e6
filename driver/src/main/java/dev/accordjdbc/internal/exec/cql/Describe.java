package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** DESCRIBE. The server ignores a request's keyspace here, so the connection's is written in. */
final class Describe {
  private static final Set<String> LISTS = Set.of("tables", "types", "functions", "aggregates");
  private static final Set<String> OF_CLUSTER = Set.of("cluster", "schema", "full", "keyspaces");
  private static final Set<String> SORTS =
      Set.of("table", "columnfamily", "index", "type", "function", "aggregate");

  private Describe() {}

  static Result.Rows run(
      StatementText statement, Session session, Function<String, Result.Rows> server) {
    String keyspace = session.keyspace();
    TokenReader in = new TokenReader(statement);
    in.next();
    if (keyspace == null || in.peek(1).is(".") || OF_CLUSTER.stream().anyMatch(in::at)) {
      return server.apply(statement.source());
    }
    if (LISTS.stream().anyMatch(in::at)) {
      return within(keyspace, server.apply(statement.source()));
    }
    String missing = "";
    if (in.accept("keyspace") || in.accept("only", "keyspace")) {
      missing = in.atEnd() || in.at("with") ? CqlText.name(keyspace) + " " : "";
    } else if (SORTS.stream().anyMatch(in::accept)
        || in.accept("materialized", "view")
        || !session.catalog().keyspaces().contains(in.peek().value())) {
      missing = in.peek(1).is(".") ? "" : CqlText.name(keyspace) + ".";
    }
    return server.apply(
        statement.source(0, in.position())
            + " "
            + missing
            + statement.source(in.position(), statement.tokens().size()));
  }

  /** Each row starts with its keyspace. */
  private static Result.Rows within(String keyspace, Result.Rows all) {
    RowCursor cursor =
        () -> {
          @Nullable Object[] row = all.cursor().next();
          while (row != null && !keyspace.equals(row[0])) {
            row = all.cursor().next();
          }
          return row;
        };
    return new Result.Rows(all.columns(), cursor);
  }
}
