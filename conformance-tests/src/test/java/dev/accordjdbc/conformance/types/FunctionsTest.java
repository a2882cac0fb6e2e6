package dev.accordjdbc.conformance.types;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Operators, functions and aggregates, against the answers in functions.csv. */
class FunctionsTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static Connection connection;
  private static Defaults defaults;

  @BeforeAll
  static void createTable() throws SQLException {
    defaults = Defaults.of("America/Los_Angeles", "tr-TR");
    connection = db.connect();
    execute(
        connection,
        "CREATE TABLE facts (p int, id int, i int, big bigint, r double, s text, tags set<text>, u timeuuid, PRIMARY KEY (p, id))",
        """
        INSERT INTO facts (p, id, i, big, r, s, tags, u) VALUES
          (1, 1, 2147483647, 9223372036854775807, 1e16, 'b', '{x, y}', 'ffffffff-0000-1000-8000-000000000000'),
          (1, 2, 2, 9223372036854775807, 1, 'a', NULL, '00000000-0001-1000-8000-000000000000'),
          (1, 3, NULL, NULL, -1e16, NULL, NULL, NULL)
        """);
  }

  @AfterAll
  static void close() throws SQLException {
    defaults.close();
    connection.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/functions.csv", delimiterString = "=>", quoteCharacter = '`')
  void answers(String select, String expected) throws SQLException {
    if (expected.startsWith("error ")) {
      fails(expected.substring("error ".length()), () -> text(select));
    } else {
      assertThat(text(select)).isEqualTo(expected);
    }
  }

  @Test
  void generatedValuesDifferFromCallToCall() throws SQLException {
    List<Object> row =
        rows(
                connection,
                "SELECT uuid(), uuid(), current_timeuuid(), current_timeuuid(), random(), random()")
            .get(0);
    assertThat(row).doesNotHaveDuplicates();
    assertThat(((UUID) row.get(2)).timestamp()).isLessThan(((UUID) row.get(3)).timestamp());
  }

  @Test
  void aNumberOfAnotherKindIsNotRoundedToFitItsPlace() throws SQLException {
    assertThat(
            value(
                connection,
                "SELECT i + ? FROM facts WHERE p = 1 AND id = 2",
                new BigDecimal("0.5")))
        .isEqualTo(new BigDecimal("2.5"));
  }

  private static String text(String select) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("SELECT " + select)) {
      assertThat(result.next()).isTrue();
      StringJoiner values = new StringJoiner(", ");
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        values.add(requireNonNullElse(result.getString(i), "NULL"));
      }
      return values.toString();
    }
  }
}
