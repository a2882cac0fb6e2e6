package dev.accordjdbc.conformance.logictest;

import static dev.accordjdbc.conformance.Sql.execute;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs the steps of one file and judges them. H2 gets the statements too, for a second opinion. */
final class LogicRun {
  enum Verdict {
    PASSED,
    /** A query failed with an error that names its cause. */
    REFUSED,
    /** The answer is not SQLite's, but it is H2's. */
    SQLITE_ONLY,
    /** Any other answer or error, and any statement that did not do as expected. */
    WRONG
  }

  private final Connection connection;
  private final Connection h2;
  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
  private final List<String> findings = new ArrayList<>();
  private int queries;

  LogicRun(Connection connection, Connection h2) {
    this.connection = connection;
    this.h2 = h2;
  }

  int queries() {
    return queries;
  }

  int count(Verdict verdict) {
    return counts.getOrDefault(verdict, 0);
  }

  /** Every step that did not pass. */
  List<String> findings() {
    return findings;
  }

  void take(LogicScript.Step step) {
    if (step.isQuery()) {
      query(step);
      return;
    }
    // SQLite drops a view that others use. The artifact's own runner adds these words too.
    String sql =
        step.sql()
            .replaceFirst("^DROP VIEW (?:IF EXISTS )?(\\w+)$", "DROP VIEW IF EXISTS $1 CASCADE");
    String error = errorOf(connection, sql);
    errorOf(h2, sql);
    if (error.isEmpty() != step.header().get(1).equals("ok")) {
      note(Verdict.WRONG, step, error.isEmpty() ? "it should have failed" : error);
    }
  }

  private void query(LogicScript.Step step) {
    queries++;
    try {
      List<String> answer = answer(connection, step);
      if (answer.equals(step.expected())) {
        counts.merge(Verdict.PASSED, 1, Integer::sum);
      } else {
        note(
            h2Agrees(step, answer) ? Verdict.SQLITE_ONLY : Verdict.WRONG,
            step,
            "expected " + step.expected() + " but got " + answer);
      }
    } catch (SQLException e) {
      note(
          e.getSQLState().matches("(22|42|54)...") ? Verdict.REFUSED : Verdict.WRONG,
          step,
          describe(e));
    }
  }

  private boolean h2Agrees(LogicScript.Step step, List<String> answer) {
    try {
      return answer(h2, step).equals(answer);
    } catch (SQLException e) {
      return false;
    }
  }

  private void note(Verdict verdict, LogicScript.Step step, String reason) {
    counts.merge(verdict, 1, Integer::sum);
    findings.add(
        verdict
            + " line "
            + step.line()
            + ": "
            + reason
            + "\n    "
            + step.sql().replace('\n', ' '));
  }

  private static List<String> answer(Connection database, LogicScript.Step step)
      throws SQLException {
    try (Statement statement = database.createStatement();
        ResultSet result = statement.executeQuery(step.sql())) {
      return LogicAnswer.of(result, step);
    }
  }

  private static String errorOf(Connection database, String sql) {
    try {
      execute(database, sql);
      return "";
    } catch (SQLException e) {
      return describe(e);
    }
  }

  private static String describe(SQLException e) {
    return e.getSQLState() + " " + e.getMessage();
  }
}
