package dev.accordjdbc;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A versioned UPDATE or DELETE, or a conditional CQL write, found a version other than the one it
 * expected (SQLState 40001). The statement throws it, or the commit does if the row changed later.
 */
public final class OptimisticLockException extends TransactionConflictException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Object expectedVersion;
  private final transient @Nullable Object actualVersion;

  /** A stale version of the row with this key. */
  public OptimisticLockException(
      String message,
      @Nullable String table,
      Map<String, Object> key,
      @Nullable Object expectedVersion,
      @Nullable Object actualVersion,
      @Nullable Throwable cause) {
    super(message, table, key, cause);
    this.expectedVersion = expectedVersion;
    this.actualVersion = actualVersion;
  }

  /** The version that the statement asked for: a number, or an {@code Instant} for a timestamp. */
  public @Nullable Object getExpectedVersion() {
    return expectedVersion;
  }

  /** The version that the row holds, or null if the row is gone or holds none. */
  public @Nullable Object getActualVersion() {
    return actualVersion;
  }
}
