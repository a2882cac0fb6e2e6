package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;

/** Refuses a commit that is more than the server can be trusted to answer. */
public final class CommitLimits {
  /** The protocol's 65,535, less a few for the lane. */
  private static final int MOST_MARKERS = 65_500;

  private CommitLimits() {}

  public static CommitPlan.Size check(CommitPlan plan, Settings settings) {
    CommitPlan.Size size = plan.size();
    check(size.rows(), size.bytes(), settings);
    if (size.markers() > MOST_MARKERS) {
      throw Failure.LIMIT.because(
          "The commit needs about "
              + size.markers()
              + " bind markers, and one request holds 65,535. Commit fewer rows or columns at a"
              + " time.");
    }
    return size;
  }

  public static void check(int rows, long bytes, Settings settings) {
    if (rows > settings.get(Option.MAX_TRANSACTION_ROWS)) {
      throw Failure.LIMIT.because(
          "One commit may check and write at most "
              + settings.get(Option.MAX_TRANSACTION_ROWS)
              + " rows (maxTransactionRows), the driver's own included. Commit more often, or in"
              + " auto-commit set bulk=nonAtomic to have a large statement run in pieces.");
    }
    if (bytes > settings.get(Option.MAX_TRANSACTION_BYTES)) {
      throw Failure.LIMIT.because(
          "One commit may check and write at most "
              + settings.get(Option.MAX_TRANSACTION_BYTES)
              + " bytes (maxTransactionBytes). Commit more often, or raise the limit.");
    }
  }
}
