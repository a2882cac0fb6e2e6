package dev.accordjdbc.internal.exec.copy;

import dev.accordjdbc.AccordListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the rows of one COPY, for the listener and the log. */
final class Progress {
  private static final Logger LOG = LoggerFactory.getLogger(Progress.class);
  private static final int ROWS_PER_EVENT = 1000;
  private static final int ROWS_PER_LOG_LINE = 100_000;

  private final AccordListener listener;
  private final String table;
  private long rows;
  private long reported;

  Progress(AccordListener listener, String table) {
    this.listener = listener;
    this.table = table;
  }

  void advance() {
    rows++;
    if (rows % ROWS_PER_EVENT == 0) {
      report();
    }
    if (rows % ROWS_PER_LOG_LINE == 0) {
      LOG.info("COPY {}: {} rows so far", table, rows);
    }
  }

  /** Tells the listener of the rows that it has not heard of. */
  void report() {
    if (rows > reported) {
      listener.onCopy(table, rows - reported);
      reported = rows;
    }
  }

  long rows() {
    return rows;
  }
}
