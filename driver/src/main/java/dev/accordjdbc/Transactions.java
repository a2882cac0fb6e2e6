package dev.accordjdbc;

import dev.accordjdbc.internal.adapter.Causes;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.jdbc.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs work in a transaction, and runs it again when it conflicts with another.
 *
 * <pre>{@code
 * Transactions.on(dataSource).run(connection -> transfer(connection, from, to, amount));
 * }</pre>
 *
 * <p>The work may run many times, so it should do its own reads and have no effect outside the
 * database. Only SQLState 40001 is retried, which says that nothing was written; a {@link
 * CommitUnknownException} never is. Instances are immutable.
 */
public final class Transactions {
  private static final Logger LOG = LoggerFactory.getLogger(Transactions.class);
  private static final int DEFAULT_ATTEMPTS = 50;
  private static final Duration DEFAULT_FIRST_PAUSE = Duration.ofMillis(4);
  private static final Duration DEFAULT_LONGEST_PAUSE = Duration.ofMillis(500);

  /** Work that gives a value. */
  @FunctionalInterface
  public interface Work<T extends @Nullable Object> {
    /** Runs one attempt. It leaves committing and closing to {@link Transactions}. */
    T apply(Connection connection) throws SQLException;
  }

  /** Work that gives nothing. */
  @FunctionalInterface
  public interface Action {
    /** Runs one attempt. It leaves committing and closing to {@link Transactions}. */
    void accept(Connection connection) throws SQLException;
  }

  private interface Source {
    Connection get() throws SQLException;
  }

  private final Source source;
  private final boolean borrowed;
  private final int maxAttempts;
  private final Duration firstPause;
  private final Duration longestPause;

  private Transactions(
      Source source,
      boolean borrowed,
      int maxAttempts,
      Duration firstPause,
      Duration longestPause) {
    this.source = source;
    this.borrowed = borrowed;
    this.maxAttempts = maxAttempts;
    this.firstPause = firstPause;
    this.longestPause = longestPause;
  }

  /** Takes a connection for each attempt, and gives it back before pausing. */
  public static Transactions on(DataSource dataSource) {
    return new Transactions(
        dataSource::getConnection,
        true,
        DEFAULT_ATTEMPTS,
        DEFAULT_FIRST_PAUSE,
        DEFAULT_LONGEST_PAUSE);
  }

  /**
   * Uses this connection, which must have no open transaction, and leaves it open with its
   * auto-commit setting as it was.
   */
  public static Transactions on(Connection connection) {
    return new Transactions(
        () -> connection, false, DEFAULT_ATTEMPTS, DEFAULT_FIRST_PAUSE, DEFAULT_LONGEST_PAUSE);
  }

  /** The same, but the last conflict is thrown after this many attempts. The default is 50. */
  public Transactions maxAttempts(int attempts) {
    if (attempts < 1) {
      throw new IllegalArgumentException("maxAttempts must be at least 1, but is " + attempts);
    }
    return new Transactions(source, borrowed, attempts, firstPause, longestPause);
  }

  /**
   * The same, with other pauses. Each pause is random, up to a bound that starts at {@code first}
   * (4 ms by default) and doubles until {@code longest} (500 ms).
   */
  public Transactions backoff(Duration first, Duration longest) {
    if (first.isNegative() || first.compareTo(longest) > 0) {
      throw new IllegalArgumentException(
          "The first pause must be between zero and " + longest + ", but is " + first);
    }
    return new Transactions(source, borrowed, maxAttempts, first, longest);
  }

  /**
   * Runs the action and commits. If this throws, nothing was written, unless the exception is a
   * {@link CommitUnknownException}.
   */
  public void run(Action action) throws SQLException {
    call(
        connection -> {
          action.accept(connection);
          return true;
        });
  }

  /** Like {@link #run}, and returns what the attempt that committed gave. */
  public <T extends @Nullable Object> T call(Work<T> work) throws SQLException {
    long bound = firstPause.toNanos();
    for (int attempt = 1; ; attempt++) {
      try {
        return attempt(work);
      } catch (SQLException | RuntimeException e) {
        if (attempt >= maxAttempts || !Causes.isConflict(e) || !pause(bound)) {
          throw e;
        }
      }
      bound += Math.min(bound, longestPause.toNanos() - bound);
    }
  }

  private <T extends @Nullable Object> T attempt(Work<T> work) throws SQLException {
    Connection connection = source.get();
    try {
      requireNoTransaction(connection);
      boolean autoCommit = connection.getAutoCommit();
      connection.setAutoCommit(false);
      boolean committed = false;
      try {
        T result = work.apply(connection);
        connection.commit();
        committed = true;
        return result;
      } finally {
        // Turning auto-commit on commits, so it must not follow a rollback that failed.
        if (committed || tidy(connection, Connection::rollback)) {
          tidy(connection, c -> c.setAutoCommit(autoCommit));
        }
      }
    } finally {
      if (borrowed) {
        tidy(connection, Connection::close);
      }
    }
  }

  private static void requireNoTransaction(Connection connection) throws SQLException {
    if (connection.isWrapperFor(AccordConnection.class)
        && connection.unwrap(AccordConnection.class).inTransaction()) {
      throw SqlErrors.of(
          Failure.TRANSACTION_STATE,
          "The connection has an open transaction, which a retry would discard."
              + " Commit or roll it back first, or move its statements into the callback.");
    }
  }

  /** A fault in tidying up must neither hide the real one nor make a commit look failed. */
  private static boolean tidy(Connection connection, Action step) {
    try {
      step.accept(connection);
      return true;
    } catch (SQLException | RuntimeException e) {
      LOG.debug("Could not reset a connection after a transaction", e);
      return false;
    }
  }

  /** False if the thread was interrupted, which ends the retries. */
  private static boolean pause(long boundNanos) {
    try {
      TimeUnit.NANOSECONDS.sleep(ThreadLocalRandom.current().nextLong(boundNanos + 1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !Thread.currentThread().isInterrupted();
  }
}
