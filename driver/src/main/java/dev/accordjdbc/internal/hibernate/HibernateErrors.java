package dev.accordjdbc.internal.hibernate;

import dev.accordjdbc.internal.adapter.Causes;
import dev.accordjdbc.internal.dialect.Failure;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hibernate.JDBCException;
import org.hibernate.QueryTimeoutException;
import org.hibernate.StaleStateException;
import org.hibernate.exception.ConstraintViolationException;
import org.jspecify.annotations.Nullable;

/** Turns the driver's errors into the ones that JPA and Spring applications expect. */
final class HibernateErrors {
  private static final Pattern CONSTRAINT = Pattern.compile("constraint \"?(\\w+)");

  private HibernateErrors() {}

  /**
   * Null leaves the error to Hibernate's standard rules. A conflict is thrown rather than returned,
   * because JPA's {@code OptimisticLockException} comes only from an exception that is not a {@link
   * JDBCException}. Every conflict counts: a version column may have any name, and no lock is held.
   */
  static @Nullable JDBCException convert(SQLException error, String message, String sql) {
    if (Causes.isConflict(error)) {
      StaleStateException stale = new StaleStateException(error.getMessage());
      stale.initCause(error);
      throw stale;
    }
    if (Failure.DUPLICATE_KEY.sqlState().equals(error.getSQLState())) {
      return new ConstraintViolationException(
          message,
          error,
          sql,
          ConstraintViolationException.ConstraintKind.UNIQUE,
          constraintName(error));
    }
    if (error instanceof SQLTimeoutException) {
      return new QueryTimeoutException(message, error, sql);
    }
    return null;
  }

  static @Nullable String constraintName(SQLException error) {
    Matcher name = CONSTRAINT.matcher(String.valueOf(error.getMessage()));
    return name.find() ? name.group(1) : null;
  }
}
