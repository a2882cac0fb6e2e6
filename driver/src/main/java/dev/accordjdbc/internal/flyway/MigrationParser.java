package dev.accordjdbc.internal.flyway;

import dev.accordjdbc.internal.adapter.MigrationStatements;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.text.Script;
import dev.accordjdbc.internal.dialect.text.StatementText;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.api.resource.Resource;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;
import org.flywaydb.core.internal.jdbc.Results;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.PositionTracker;
import org.flywaydb.core.internal.parser.Recorder;
import org.flywaydb.core.internal.sqlscript.Delimiter;
import org.flywaydb.core.internal.sqlscript.ParsedSqlStatement;
import org.flywaydb.core.internal.sqlscript.SqlScriptExecutor;
import org.flywaydb.core.internal.sqlscript.SqlStatement;
import org.jspecify.annotations.Nullable;

/**
 * Splits a migration with the driver's own lexer, which knows CQL's batches, blocks and quotes. The
 * script runs in a transaction if all of it can, so Flyway never finds it mixed.
 */
final class MigrationParser extends Parser {
  private @Nullable ParserContext current;
  private Iterator<SqlStatement> statements = Collections.emptyIterator();

  MigrationParser(Configuration configuration, ParsingContext context) {
    super(configuration, context, 1);
  }

  @Override
  protected @Nullable SqlStatement getNextStatement(
      Resource resource,
      PeekingReader reader,
      Recorder recorder,
      PositionTracker tracker,
      ParserContext context) {
    // Flyway makes a new context for each pass over a script.
    if (!context.equals(current)) {
      current = context;
      try {
        statements = split(readAll(reader), resource.getFilename().endsWith(".cql")).iterator();
      } catch (IOException | DbException e) {
        throw new FlywayException(
            "Unable to parse " + resource.getAbsolutePath() + ": " + e.getMessage(), e);
      }
    }
    return statements.hasNext() ? statements.next() : null;
  }

  /** Flyway's readers replace placeholders only when they are read a character at a time. */
  private static String readAll(Reader reader) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int c = reader.read(); c >= 0; c = reader.read()) {
      text.append((char) c);
    }
    return text.toString();
  }

  private static List<SqlStatement> split(String script, boolean cql) {
    Map<Integer, StatementText> byOffset = new LinkedHashMap<>();
    Script.split(script, (statement, offset) -> byOffset.put(offset, statement));
    boolean transactional =
        !cql && byOffset.values().stream().allMatch(MigrationStatements::fitsTransaction);
    List<SqlStatement> result = new ArrayList<>();
    int line = 1;
    int position = 0;
    for (Map.Entry<Integer, StatementText> entry : byOffset.entrySet()) {
      for (; position < entry.getKey(); position++) {
        line += script.charAt(position) == '\n' ? 1 : 0;
      }
      result.add(new LockedStatement(position, line, entry.getValue().source(), transactional));
    }
    return result;
  }

  /** Does not start once the lock has passed to another process. */
  private static final class LockedStatement extends ParsedSqlStatement {
    LockedStatement(int position, int line, String sql, boolean transactional) {
      super(position, line, 1, sql, Delimiter.SEMICOLON, transactional, false);
    }

    @Override
    public Results execute(
        JdbcTemplate jdbc, SqlScriptExecutor executor, Configuration configuration) {
      MigrationLock.confirm();
      return super.execute(jdbc, executor, configuration);
    }
  }
}
