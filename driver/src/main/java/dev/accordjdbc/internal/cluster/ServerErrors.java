package dev.accordjdbc.internal.cluster;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.concurrent.CompletionException;

/** Turns the Java driver's exceptions into failures that name their cause. */
public final class ServerErrors {
  private ServerErrors() {}

  /** The failure of a request that wrote nothing. */
  public static DbException translate(Throwable error) {
    Throwable cause = unwrap(error);
    if (cause instanceof DbException known) {
      return known;
    }
    return Failure.SERVER_ERROR.because(String.valueOf(cause.getMessage()), cause);
  }

  public static Throwable unwrap(Throwable error) {
    return error instanceof CompletionException && error.getCause() != null
        ? unwrap(error.getCause())
        : error;
  }
}
