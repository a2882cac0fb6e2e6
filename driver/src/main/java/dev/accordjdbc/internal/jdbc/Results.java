package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.exec.Result;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result sets, update counts and generated keys of one execution. */
final class Results {
  /** A result set, or else an update count. */
  private record Outcome(@Nullable JdbcResultSet rows, long count) {}

  private final JdbcStatement statement;
  private final List<Outcome> outcomes = new ArrayList<>(1);
  private int current;

  private List<ResultColumn> keyColumns = List.of();
  private List<@Nullable Object[]> keyRows = List.of();
  private @Nullable JdbcResultSet keys;

  Results(JdbcStatement statement) {
    this.statement = statement;
  }

  void addRows(List<ResultColumn> columns, RowSource source, Warnings warnings) {
    outcomes.add(
        new Outcome(new JdbcResultSet(statement.gate, statement, columns, source, warnings), -1));
  }

  void addCount(Result.Count result) {
    outcomes.add(new Outcome(null, takeKeys(result)));
  }

  /** Keeps the generated keys of a write, and returns its count. */
  long takeKeys(Result.Count result) {
    Result.Rows written = result.keys();
    if (written != null) {
      // The statements of a script may write different tables; the last one's keys are kept.
      if (keyRows.isEmpty() || !written.columns().equals(keyColumns)) {
        keyColumns = written.columns();
        keyRows = new ArrayList<>();
      }
      try (RowCursor cursor = written.cursor()) {
        for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
          keyRows.add(row);
        }
      }
    }
    return result.count();
  }

  @Nullable JdbcResultSet resultSet() {
    return current < outcomes.size() ? outcomes.get(current).rows() : null;
  }

  long updateCount() {
    return current < outcomes.size() ? outcomes.get(current).count() : -1;
  }

  /** Moves to the next result, doing to earlier ones what getMoreResults was asked to. */
  void advance(int mode) {
    int next = Math.min(current + 1, outcomes.size());
    if (mode != Statement.KEEP_CURRENT_RESULT) {
      release(mode == Statement.CLOSE_ALL_RESULTS ? 0 : current, next);
    }
    current = next;
  }

  JdbcResultSet generatedKeys() {
    if (keys == null || keys.isClosed()) {
      keys =
          new JdbcResultSet(
              statement.gate, statement, keyColumns, new BufferedRows(keyRows), new Warnings());
    }
    return keys;
  }

  boolean hasOpenResults() {
    return (keys != null && !keys.isClosed())
        || outcomes.stream().map(Outcome::rows).anyMatch(rows -> rows != null && !rows.isClosed());
  }

  void close() {
    release(0, outcomes.size());
    current = outcomes.size();
    if (keys != null) {
      keys.release();
    }
  }

  private void release(int from, int to) {
    for (int i = from; i < to; i++) {
      JdbcResultSet rows = outcomes.get(i).rows();
      if (rows != null) {
        rows.release();
      }
    }
  }
}
