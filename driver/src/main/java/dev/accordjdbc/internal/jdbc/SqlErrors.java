package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.CommitUnknownException;
import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one table from failures to SQLException classes. The vendor code is always 0. */
public final class SqlErrors {
  private SqlErrors() {}

  public static SQLException of(Failure failure, String message) {
    return create(failure, message, null);
  }

  /**
   * What the application sees of anything thrown below the shell. An exception other than a
   * DbException is a fault of the driver's, and still reaches JDBC callers as an SQLException.
   */
  public static SQLException translate(RuntimeException error) {
    if (error instanceof RowConflict conflict) {
      return inPlaceOf(conflict, translate(conflict));
    }
    if (error instanceof DbException known) {
      return inPlaceOf(known, create(known.failure(), known.getMessage(), known.getCause()));
    }
    return new SQLException("Internal error in accord-jdbc: " + error, "XX000", 0, error);
  }

  /** The failure to convert a value, with the column or parameter that holds it. */
  static SQLException translate(String place, RuntimeException error) {
    return error instanceof DbException known
        ? inPlaceOf(
            known, create(known.failure(), place + ": " + known.getMessage(), known.getCause()))
        : translate(error);
  }

  /** Not its cause: applications read the state from a framework error's root cause. */
  private static SQLException inPlaceOf(DbException internal, SQLException error) {
    error.setStackTrace(internal.getStackTrace());
    Arrays.stream(internal.getSuppressed()).forEach(error::addSuppressed);
    return error;
  }

  /** Frameworks read the state from the batch's own exception, and look for the cause both ways. */
  static BatchUpdateException ofBatch(SQLException cause, long[] counts) {
    // Several entries may have shared the request whose reply was lost.
    String outcome =
        cause instanceof CommitUnknownException
            ? ", and later ones, may or may not have applied: "
            : " failed: ";
    BatchUpdateException error =
        new BatchUpdateException(
            "Entry " + (counts.length + 1) + " of the batch" + outcome + cause.getMessage(),
            cause.getSQLState(),
            0,
            counts,
            cause);
    error.setNextException(cause);
    return error;
  }

  private static SQLException translate(RowConflict conflict) {
    return conflict.failure() == Failure.STALE_VERSION
        ? new OptimisticLockException(
            conflict.getMessage(),
            conflict.table(),
            conflict.key(),
            conflict.expectedVersion(),
            conflict.actualVersion(),
            conflict.getCause())
        : new TransactionConflictException(
            conflict.getMessage(), conflict.table(), conflict.key(), conflict.getCause());
  }

  private static SQLException create(Failure failure, String message, @Nullable Throwable cause) {
    String state = failure.sqlState();
    return switch (failure) {
      case STALE_VERSION -> new OptimisticLockException(message, null, Map.of(), null, null, cause);
      case CONFLICT -> new TransactionConflictException(message, null, Map.of(), cause);
      case COMMIT_UNKNOWN -> new CommitUnknownException(message, cause);
      case NOT_SUPPORTED -> new SQLFeatureNotSupportedException(message, state, 0, cause);
      case TIMEOUT -> new SQLTimeoutException(message, state, 0, cause);
      case UNAVAILABLE -> new SQLTransientException(message, state, 0, cause);
      case CANNOT_CONNECT -> new SQLTransientConnectionException(message, state, 0, cause);
      default ->
          switch (state.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, state, 0, cause);
            case "22" -> new SQLDataException(message, state, 0, cause);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state, 0, cause);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, state, 0, cause);
            case "42" -> new SQLSyntaxErrorException(message, state, 0, cause);
            default -> new SQLNonTransientException(message, state, 0, cause);
          };
    };
  }
}
