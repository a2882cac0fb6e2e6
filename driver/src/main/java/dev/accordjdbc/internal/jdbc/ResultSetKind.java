package dev.accordjdbc.internal.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;

/** What a statement's result sets can do beyond being read once, forward, in their transaction. */
record ResultSetKind(boolean scrollable, boolean holdable) {
  /**
   * The nearest kind on offer. JDBC asks for a warning, not an error, where that is a lesser one.
   */
  static ResultSetKind nearest(int type, int concurrency, int holdability, Warnings warnings)
      throws SQLException {
    Checks.oneOf(
        type,
        "The result set type",
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.TYPE_SCROLL_INSENSITIVE,
        ResultSet.TYPE_SCROLL_SENSITIVE);
    Checks.oneOf(
        concurrency, "The concurrency", ResultSet.CONCUR_READ_ONLY, ResultSet.CONCUR_UPDATABLE);
    Checks.holdability(holdability);
    if (type == ResultSet.TYPE_SCROLL_SENSITIVE) {
      warnings.add("TYPE_SCROLL_SENSITIVE is not supported; results are TYPE_SCROLL_INSENSITIVE.");
    }
    if (concurrency == ResultSet.CONCUR_UPDATABLE) {
      warnings.add("CONCUR_UPDATABLE is not supported; results are CONCUR_READ_ONLY.");
    }
    return new ResultSetKind(
        type != ResultSet.TYPE_FORWARD_ONLY, holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT);
  }

  int type() {
    return scrollable ? ResultSet.TYPE_SCROLL_INSENSITIVE : ResultSet.TYPE_FORWARD_ONLY;
  }

  int holdability() {
    return holdable ? ResultSet.HOLD_CURSORS_OVER_COMMIT : ResultSet.CLOSE_CURSORS_AT_COMMIT;
  }
}
