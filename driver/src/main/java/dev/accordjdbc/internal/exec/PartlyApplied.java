package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;

/** How a statement fails once some of its writes have been committed. */
public final class PartlyApplied {
  private PartlyApplied() {}

  /** Never a state that says that nothing was written, since a retry would repeat what is done. */
  public static Failure failure(DbException cause) {
    Failure failure = cause.failure();
    return failure == Failure.COMMIT_UNKNOWN || failure.sqlState().startsWith("2")
        ? failure
        : Failure.SERVER_ERROR;
  }
}
