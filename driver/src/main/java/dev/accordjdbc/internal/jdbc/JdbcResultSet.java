package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.jdbc.convert.CustomCodecs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one result set: its position and life cycle, over rows that are streamed or held. */
public final class JdbcResultSet extends ResultSetGetters {
  private final @Nullable SessionGate gate;
  private final @Nullable JdbcStatement statement;
  private final RowSource source;
  private final Warnings warnings;
  private final boolean scrollable;
  private @Nullable Object @Nullable [] current;

  /** The current row's number; 0 before the first, and one more than the last after it. */
  private long position;

  JdbcResultSet(
      @Nullable SessionGate gate,
      @Nullable JdbcStatement statement,
      List<ResultColumn> columns,
      RowSource source,
      Warnings warnings) {
    super(columns, gate == null ? CustomCodecs.NONE : gate.codecs);
    this.gate = gate;
    this.statement = statement;
    this.source = source;
    this.warnings = warnings;
    this.scrollable =
        source instanceof BufferedRows && (statement == null || statement.kind.scrollable());
    this.fetchSize = statement == null ? 0 : statement.fetchSize;
  }

  /** Rows that belong to no connection, such as the elements of an array. */
  public static ResultSet detached(List<ResultColumn> columns, List<@Nullable Object[]> rows) {
    return new JdbcResultSet(null, null, columns, new BufferedRows(rows), new Warnings());
  }

  @Override
  void checkOpen() throws SQLException {
    if (gate != null) {
      gate.checkOpen();
    }
    if (source.isClosed()) {
      throw SqlErrors.of(
          Failure.OBJECT_CLOSED,
          "The result set is closed. Running its statement again closes it, and so does the end of"
              + " its transaction unless it is HOLD_CURSORS_OVER_COMMIT.");
    }
  }

  @Override
  @Nullable Object[] currentRow() throws SQLException {
    checkOpen();
    if (current == null) {
      throw SqlErrors.of(
          Failure.CURSOR_STATE,
          position == 0
              ? "The result set is before its first row. Call next() first."
              : "The result set has no row here. Check what next() returns.");
    }
    return current;
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    return (position == 0 || current != null) && moveTo(position + 1);
  }

  private boolean moveTo(long number) throws SQLException {
    current = source.row(number);
    position = number;
    return current != null;
  }

  @Override
  public boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    return scrollTo(position + rows);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return scrollTo(row >= 0 ? row : scrollableCount() + 1L + row);
  }

  @Override
  public boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public void beforeFirst() throws SQLException {
    scrollTo(0);
  }

  @Override
  public void afterLast() throws SQLException {
    scrollTo(Long.MAX_VALUE);
  }

  private boolean scrollTo(long number) throws SQLException {
    return moveTo(Math.max(0, Math.min(number, scrollableCount() + 1L)));
  }

  private int scrollableCount() throws SQLException {
    checkOpen();
    if (scrollable && source instanceof BufferedRows rows) {
      return rows.count();
    }
    throw SqlErrors.of(
        Failure.CURSOR_STATE,
        "The result set is TYPE_FORWARD_ONLY. Create its statement with TYPE_SCROLL_INSENSITIVE.");
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return position == 0 && source.row(1) != null;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return current == null && position > 1;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    checkOpen();
    return current != null && source.row(position + 1) == null;
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return current == null ? 0 : Checks.saturated(position);
  }

  @Override
  public int getType() throws SQLException {
    checkOpen();
    return scrollable ? TYPE_SCROLL_INSENSITIVE : TYPE_FORWARD_ONLY;
  }

  @Override
  public int getHoldability() throws SQLException {
    checkOpen();
    return source instanceof BufferedRows ? HOLD_CURSORS_OVER_COMMIT : CLOSE_CURSORS_AT_COMMIT;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    if (Checks.fetchDirection(direction) != FETCH_FORWARD) {
      scrollableCount();
    }
    super.setFetchDirection(direction);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return statement == null ? null : statement.face;
  }

  @Override
  public boolean isClosed() {
    return source.isClosed() || (gate != null && gate.isClosed());
  }

  @Override
  public void close() {
    if (!source.isClosed()) {
      release();
      if (statement != null) {
        statement.resultSetClosed();
      }
    }
  }

  /** Closes it on its statement's behalf, which does not count for closeOnCompletion. */
  void release() {
    source.close();
  }
}
