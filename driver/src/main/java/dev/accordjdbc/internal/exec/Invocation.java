package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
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

  /** One that the driver makes for itself, with no keys and no limit on its rows. */
  public static Invocation of(Expectation expectation, Call call, @Nullable Object... arguments) {
    return new Invocation(arguments, expectation, KeyRequest.NONE, 0, 0, call);
  }

  /** The same, with other arguments. */
  public Invocation with(@Nullable Object[] others) {
    return new Invocation(others, expectation, keys, fetchSize, maxRows, call);
  }

  public int pageSize(Settings settings) {
    return fetchSize > 0 ? fetchSize : settings.get(Option.FETCH_SIZE);
  }

  public void requireRowsWanted() {
    if (expectation == Expectation.COUNT) {
      throw Failure.WRONG_RESULT_KIND.because(
          "The statement returns rows. Run it with executeQuery or execute.");
    }
  }

  public void requireCountWanted() {
    if (expectation == Expectation.ROWS) {
      throw Failure.WRONG_RESULT_KIND.because(
          "The statement returns no rows. Run it with executeUpdate or execute.");
    }
  }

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
