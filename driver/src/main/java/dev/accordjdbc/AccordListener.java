package dev.accordjdbc;

import java.time.Duration;

/**
 * Hears what the driver does, for metrics and tracing.
 *
 * <p>Methods are called on the thread that ran the statement or commit, from many threads at once,
 * and should return quickly. What they throw is logged and ignored. No event holds a user's value.
 */
public interface AccordListener {
  /**
   * A transaction's writes were applied, or its reads were confirmed. CQL that goes to the server
   * as written is not reported.
   */
  default void onCommit(Commit commit) {}

  /** A commit was turned down because something that it relied on in the table had changed. */
  default void onConflict(String table) {}

  /** A transaction's statements ran again on fresh values instead of failing. */
  default void onReplay(String table) {}

  /** The reply to a commit was lost, and the driver asked what became of it. */
  default void onFence(FenceResult result) {}

  /** A statement read a table without naming its partitions. */
  default void onScan(String table) {}

  /**
   * A COPY into or out of the table has moved this many more rows. The table is empty for a query.
   */
  default void onCopy(String table, long rows) {}

  /**
   * A commit that succeeded.
   *
   * @param path how it was sent
   * @param cql the request, with markers in place of values
   * @param rows how many rows this transaction checked or wrote
   * @param transactions how many transactions shared the request
   * @param elapsed from the call to its outcome
   */
  record Commit(CommitPath path, String cql, int rows, int transactions, Duration elapsed) {}

  /** How a commit reached the server. */
  enum CommitPath {
    /** One Accord block. */
    ACCORD,
    /** One lightweight transaction or conditional batch. */
    LWT,
    /** A plain write that checks nothing. */
    BLIND
  }

  /** What became of a commit whose reply was lost. */
  enum FenceResult {
    /** It had applied. */
    COMMITTED,
    /** It had not applied, and now never can. */
    FENCED,
    /** The cluster did not say in time. */
    UNKNOWN
  }
}
