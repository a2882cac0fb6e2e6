package dev.accordjdbc.conformance.workload;

import static java.util.stream.Collectors.groupingBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the application was told about one transaction.
 *
 * @param error what was thrown, if anything
 * @param start {@link System#nanoTime} before its first statement
 * @param end {@link System#nanoTime} after its outcome was known
 */
public record Attempt(Outcome outcome, @Nullable SQLException error, long start, long end) {
  /** Whether the writes may be in the database. */
  public enum Outcome {
    COMMITTED,
    /** Rolled back, or refused with any state but 08007. */
    FAILED,
    UNKNOWN
  }

  /** The statements of a transaction. */
  public interface Body {
    /** Returns whether to commit. */
    boolean run() throws SQLException;
  }

  /** Runs the body, and unless the connection is in auto-commit, ends the transaction. */
  public static Attempt of(Connection connection, Body body) throws SQLException {
    long start = System.nanoTime();
    boolean manual = !connection.getAutoCommit();
    try {
      boolean commit = body.run();
      if (manual && commit) {
        connection.commit();
      } else if (manual) {
        connection.rollback();
      }
      return new Attempt(
          commit ? Outcome.COMMITTED : Outcome.FAILED, null, start, System.nanoTime());
    } catch (SQLException e) {
      if (manual && !connection.isClosed()) {
        connection.rollback();
      }
      Outcome outcome = "08007".equals(e.getSQLState()) ? Outcome.UNKNOWN : Outcome.FAILED;
      return new Attempt(outcome, e, start, System.nanoTime());
    }
  }

  /** The SQLState, or "committed" or "rolled back". */
  public String label() {
    if (error != null) {
      return error.getSQLState();
    }
    return outcome == Outcome.COMMITTED ? "committed" : "rolled back";
  }

  /** Whether it ended in a way that needs no fault to explain it. */
  public boolean isOrdinary() {
    return error == null || label().equals("40001") || label().equals("23505");
  }

  public static Map<String, Long> tally(Collection<Attempt> attempts) {
    return attempts.stream()
        .collect(groupingBy(Attempt::label, TreeMap::new, Collectors.counting()));
  }
}
