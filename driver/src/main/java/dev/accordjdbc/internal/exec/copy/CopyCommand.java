package dev.accordjdbc.internal.exec.copy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code COPY table [(columns)] FROM|TO 'file' [WITH ...]} and {@code COPY (query) TO 'file'}. */
public final class CopyCommand implements Command {
  private final StatementText statement;
  private final @Nullable String query;
  private final List<String> columnNames = new ArrayList<>();
  private final boolean importing;
  private final String file;
  private final CopyOptions options;

  private CopyCommand(TokenReader tokens) {
    statement = tokens.statement();
    query = tokens.at("(") ? readQuery(tokens) : null;
    if (query == null) {
      readTable(tokens);
    }
    importing = query == null && tokens.accept("from");
    if (!importing && !tokens.accept("to")) {
      throw tokens.expected(query == null ? "FROM or TO" : "TO");
    }
    if (tokens.peek().type() != Token.Type.STRING) {
      throw tokens.expected("a file name in single quotes");
    }
    file = tokens.next().value();
    options = CopyOptions.read(tokens, importing);
    tokens.expectEnd();
  }

  /** The command, or null if the statement is no COPY. */
  public static @Nullable Command recognise(StatementText statement) {
    TokenReader tokens = new TokenReader(statement);
    return tokens.accept("copy") ? new CopyCommand(tokens) : null;
  }

  private static String readQuery(TokenReader tokens) {
    int start = tokens.position();
    int depth = 0;
    do {
      Token token = tokens.next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0);
    return tokens.statement().source(start + 1, tokens.position() - 1);
  }

  /** Skips the name, which is read again when the connection's keyspace is known. */
  private void readTable(TokenReader tokens) {
    tokens.tableName("");
    if (tokens.accept("(")) {
      do {
        columnNames.add(tokens.name());
      } while (tokens.accept(","));
      tokens.expect(")");
    }
    if (Set.copyOf(columnNames).size() < columnNames.size()) {
      throw Failure.SYNTAX.because("COPY lists a column twice.");
    }
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    invocation.requireCountWanted();
    CopyFolder folder = new CopyFolder(session.settings());
    Table table = query == null ? table(session) : null;
    Progress progress =
        new Progress(session.listener(), table == null ? "" : table.name().toString());
    try {
      if (table != null && importing) {
        new CsvImport(session, invocation.call(), table, options, file)
            .run(folder.source(file), columns(table), !columnNames.isEmpty(), progress);
      } else {
        String select =
            table == null
                ? requireNonNull(query)
                : "SELECT "
                    + columns(table).stream().map(Column::toCql).collect(joining(", "))
                    + " FROM "
                    + table.name().toCql();
        new CsvExport(session, invocation, options).run(select, folder.target(file), progress);
      }
    } catch (IOException e) {
      throw CopyFolder.failure(file, e);
    } finally {
      progress.report();
    }
    return new Result.Count(progress.rows(), null);
  }

  private Table table(Session session) {
    TokenReader tokens = new TokenReader(statement);
    tokens.expect("copy");
    return session.catalog().require(tokens.tableName(session.keyspace()));
  }

  private List<Column> columns(Table table) {
    List<Column> visible = table.visibleColumns();
    if (columnNames.isEmpty()) {
      return visible;
    }
    return columnNames.stream()
        .map(
            name ->
                visible.stream()
                    .filter(column -> column.name().equals(name))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            Failure.UNKNOWN_COLUMN.because(
                                table
                                    + " has no column "
                                    + name
                                    + ". It has "
                                    + Header.list(visible)
                                    + ".")))
        .toList();
  }
}
