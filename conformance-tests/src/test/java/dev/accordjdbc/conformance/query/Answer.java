package dev.accordjdbc.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.Sql;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a statement gave, in a form in which two databases can be compared. */
record Answer(List<List<Object>> rows, long count, String errorClass) {
  /** A database that statements can be run on. */
  interface Source {
    Answer run(Generated statement) throws SQLException;
  }

  /** A statement with its arguments, and whether the order of its rows is defined. */
  record Generated(String sql, List<Object> arguments, boolean ordered) {
    static Generated of(String sql) {
      return new Generated(sql, List.of(), false);
    }
  }

  static Answer ofRows(List<List<Object>> rows, boolean ordered) {
    Stream<List<Object>> plain = rows.stream().map(row -> row.stream().map(Answer::plain).toList());
    return new Answer(
        (ordered ? plain : plain.sorted(Comparator.comparing(Object::toString))).toList(), -1, "");
  }

  static Answer ofCount(long count) {
    return new Answer(List.of(), count, "");
  }

  /** Bad data and broken constraints are answers; any other failure fails the test. */
  static <E extends Exception> Answer ofError(String state, E error) throws E {
    if (!state.startsWith("22") && !state.startsWith("23")) {
      throw error;
    }
    return new Answer(List.of(), -1, state.substring(0, 2));
  }

  static Source from(Connection connection) {
    return statement -> {
      try (PreparedStatement prepared = connection.prepareStatement(statement.sql())) {
        for (int i = 0; i < statement.arguments().size(); i++) {
          prepared.setObject(i + 1, statement.arguments().get(i));
        }
        return prepared.execute()
            ? ofRows(Sql.rows(prepared.getResultSet()), statement.ordered())
            : ofCount(prepared.getUpdateCount());
      } catch (SQLException e) {
        return ofError(e.getSQLState(), e);
      }
    };
  }

  static void assertSame(Generated statement, Source expected, Source actual) throws SQLException {
    Answer wanted = expected.run(statement);
    Answer found;
    try {
      found = actual.run(statement);
    } catch (SQLException | RuntimeException e) {
      throw new AssertionError(statement.toString(), e);
    }
    if (!statement.ordered() && !found.rows.equals(wanted.rows)) {
      List<List<Object>> missing = new ArrayList<>(wanted.rows);
      List<List<Object>> extra = new ArrayList<>(found.rows);
      extra.removeIf(missing::remove);
      throw new AssertionError("Missing " + missing + " and extra " + extra + " in " + statement);
    }
    assertThat(found).as("%s", statement).isEqualTo(wanted);
  }

  /** The standard leaves the types of sums and averages open, so numbers are compared by value. */
  private static Object plain(Object value) {
    return value instanceof Number number
        ? new BigDecimal(number.toString())
            .setScale(6, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : value;
  }
}
