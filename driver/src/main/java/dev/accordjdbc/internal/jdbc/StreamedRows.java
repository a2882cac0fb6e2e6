package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Rows that are fetched as the application asks for them, in constant memory. */
final class StreamedRows implements RowSource {
  private final SessionGate gate;
  private final Call call;
  private final RowCursor cursor;
  private final Warnings warnings;

  private @Nullable Object @Nullable [] latest;
  private long fetched;
  private boolean ended;
  private @Nullable SQLException failure;
  private volatile boolean closed;

  private StreamedRows(SessionGate gate, Call call, RowCursor cursor, Warnings warnings) {
    this.gate = gate;
    this.call = call;
    this.cursor = cursor;
    this.warnings = warnings;
  }

  /**
   * Fetches the first row, so that a query has run, or failed, by the time that it returns. Only
   * for use inside the gate.
   */
  static StreamedRows open(
      SessionGate gate, Call call, RowCursor cursor, Warnings warnings, boolean inTransaction) {
    StreamedRows rows = new StreamedRows(gate, call, cursor, warnings);
    // Any other holds only memory, so one that is never closed is left to the garbage collector.
    if (inTransaction) {
      gate.transactionStreams().add(rows);
    }
    try {
      rows.fetch();
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
    return rows;
  }

  @Override
  public @Nullable Object @Nullable [] row(long number) throws SQLException {
    if (number == fetched) {
      return latest;
    }
    if (failure != null) {
      // A stream that broke must never look like one that ended.
      throw failure;
    }
    if (ended) {
      return null;
    }
    try {
      call.restart();
      return gate.call(call, session -> fetch());
    } catch (SQLException e) {
      failure = e;
      gate.release(call, this::end);
      throw e;
    } finally {
      warnings.takeFrom(call);
    }
  }

  private @Nullable Object @Nullable [] fetch() {
    if (closed) {
      throw Failure.OBJECT_CLOSED.because("The result set is closed.");
    }
    @Nullable Object[] row = cursor.next();
    if (row == null) {
      end();
    } else {
      latest = row;
      fetched++;
    }
    return row;
  }

  private void end() {
    if (closed) {
      gate.transactionStreams().remove(this);
    }
    if (!ended) {
      ended = true;
      cursor.close();
    }
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      gate.release(call, this::end);
    }
  }
}
