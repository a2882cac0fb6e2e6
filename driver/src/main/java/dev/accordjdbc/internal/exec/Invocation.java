package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.type.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a command.
 *
 * @param arguments a value or null for each parameter, of any {@link Kind}'s class; never changed
 *     afterwards, since a commit may run the statement again
 * @param fetchSize rows a page, or 0 for the connection's setting
 * @param maxRows the most rows that the caller will read, or 0 for all
 */
public record Invocation(
    @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] arguments,
    Expectation expectation,
    KeyRequest keys,
    int fetchSize,
    long maxRows,
    Call call) {

  /** The same, under another call's time limit. */
  Invocation on(Call other) {
    return new Invocation(arguments, expectation, keys, fetchSize, maxRows, other);
  }

  /**
   * What the caller can take. A command that gives the other refuses before it changes anything.
   */
  public enum Expectation {
    ROWS,
    COUNT,
    EITHER
  }
}
