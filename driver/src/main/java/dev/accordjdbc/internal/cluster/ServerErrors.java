package dev.accordjdbc.internal.cluster;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.NodeUnavailableException;
import com.datastax.oss.driver.api.core.connection.ClosedConnectionException;
import com.datastax.oss.driver.api.core.connection.HeartbeatException;
import com.datastax.oss.driver.api.core.servererrors.AlreadyExistsException;
import com.datastax.oss.driver.api.core.servererrors.FunctionFailureException;
import com.datastax.oss.driver.api.core.servererrors.QueryExecutionException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import com.datastax.oss.driver.api.core.servererrors.SyntaxError;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;

/** Turns the Java driver's exceptions into failures that name their cause. */
public final class ServerErrors {
  private static final Pattern UNKNOWN_TABLE =
      Pattern.compile(
          "(?i)unconfigured table|unknown (keyspace|table)"
              + "|(table|keyspace|view) \\S+ (does not|doesn't) exist");
  private static final Pattern UNKNOWN_COLUMN =
      Pattern.compile("(?i)undefined column|unknown identifier");

  private static final Pattern CHECK =
      Pattern.compile(
          "satisfy value constraint|violated \\S+ constraint|^Value does (not )?match regular");

  /** The server says these after it has coordinated a request, whose writes may have landed. */
  private static final Pattern MIGRATING = Pattern.compile("(?i)before migration|when migrating");

  /** Cassandra 6 reports a schema change that timed out among its nodes as an invalid request. */
  private static final Pattern METADATA_TIMEOUT =
      Pattern.compile(
          "^(\\S+: )?(Could not (succeed sending|perform commit|commit) |class java\\S+TimeoutException)");

  private ServerErrors() {}

  /** The failure of a request that wrote nothing. */
  public static DbException translate(Throwable error) {
    Throwable cause = unwrap(error);
    if (cause instanceof DbException known) {
      return known;
    }
    String message = String.valueOf(cause.getMessage());
    if (isRejection(cause)) {
      return kindOf(cause, message).because(message, cause);
    }
    if (cause instanceof DriverTimeoutException) {
      // Not the timeout class: some pools evict the connection on it, and the caller set no limit.
      return Failure.UNAVAILABLE.because(
          message + ". Check the cluster, or raise requestTimeout.", cause);
    }
    if (isPassing(cause)) {
      return Failure.UNAVAILABLE.because("The cluster could not answer: " + message, cause);
    }
    return Failure.SERVER_ERROR.because(message, cause);
  }

  /** The failure of a request that writes. */
  public static DbException ofWrite(Throwable error) {
    return wroteNothing(error) ? translate(error) : unknownOutcome(error);
  }

  public static DbException unknownOutcome(Throwable error) {
    Throwable cause = unwrap(error);
    return Failure.COMMIT_UNKNOWN.because(
        "The write may or may not have been applied, and may still be: "
            + cause.getMessage()
            + ". Do not repeat it unless doing it twice is harmless.",
        cause);
  }

  /** Whether the error proves that its request changed nothing and never will. */
  public static boolean wroteNothing(Throwable error) {
    return neverSent(error) || (isRejection(error) && !says(MIGRATING, error));
  }

  public static boolean neverSent(Throwable error) {
    return unwrap(error) instanceof AllNodesFailedException tried
        && tried.getAllErrors().values().stream()
            .flatMap(List::stream)
            .allMatch(NodeUnavailableException.class::isInstance);
  }

  /** Whether the same request would be turned down again. */
  public static boolean isRejection(Throwable error) {
    return unwrap(error) instanceof QueryValidationException && !says(METADATA_TIMEOUT, error);
  }

  private static boolean says(Pattern words, Throwable error) {
    return words.matcher(String.valueOf(unwrap(error).getMessage())).find();
  }

  public static Throwable unwrap(Throwable error) {
    return error instanceof CompletionException && error.getCause() != null
        ? unwrap(error.getCause())
        : error;
  }

  /** Whether the fault lies with a node or the way to it, and not with the request. */
  static boolean isPassing(Throwable error) {
    Throwable cause = unwrap(error);
    return cause instanceof AllNodesFailedException
        || cause instanceof ClosedConnectionException
        || cause instanceof DriverTimeoutException
        || cause instanceof HeartbeatException
        || cause instanceof IOException
        || says(METADATA_TIMEOUT, cause)
        || (cause instanceof QueryExecutionException
            && !(cause instanceof FunctionFailureException
                || cause instanceof ReadFailureException));
  }

  private static Failure kindOf(Throwable rejection, String message) {
    if (rejection instanceof SyntaxError) {
      return Failure.SYNTAX;
    }
    if (rejection instanceof UnauthorizedException) {
      return Failure.PERMISSION;
    }
    if (rejection instanceof AlreadyExistsException) {
      return Failure.ALREADY_EXISTS;
    }
    if (CHECK.matcher(message).find()) {
      return Failure.CHECK;
    }
    if (UNKNOWN_TABLE.matcher(message).find()) {
      return Failure.UNKNOWN_TABLE;
    }
    return UNKNOWN_COLUMN.matcher(message).find() ? Failure.UNKNOWN_COLUMN : Failure.NOT_SUPPORTED;
  }
}
