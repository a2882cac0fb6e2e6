package dev.accordjdbc;

import java.sql.SQLNonTransientConnectionException;
import org.jspecify.annotations.Nullable;

/**
 * A write was sent and its outcome could not be learned (SQLState 08007). All of it or none of it
 * applies, possibly later, so running it again may apply it twice.
 */
public final class CommitUnknownException extends SQLNonTransientConnectionException {
  private static final long serialVersionUID = 1L;

  /** An unknown outcome, with what kept the answer away. */
  public CommitUnknownException(String message, @Nullable Throwable cause) {
    super(message, "08007", 0, cause);
  }
}
