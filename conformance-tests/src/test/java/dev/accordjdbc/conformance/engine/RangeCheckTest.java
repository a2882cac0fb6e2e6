package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A commit fails exactly when the part of a range that was read has changed. */
class RangeCheckTest {
  @RegisterExtension static final CassandraExtension DB = CassandraExtension.accord();

  private static final int CASES = 70;

  @ParameterizedTest
  @CsvSource({"ASC,ASC,ASC", "DESC,ASC,DESC"})
  void randomRangesAndChanges(String a, String b, String c) throws SQLException {
    String table = "ranged_" + a.toLowerCase(Locale.ROOT);
    Random random = new Random(table.hashCode());
    int conflicts = 0;
    try (Connection other = DB.connect();
        Connection tx = begin(DB.url())) {
      execute(
          other,
          "CREATE TABLE "
              + table
              + " (p int, a int, b int, c int, s int STATIC, v int, PRIMARY KEY (p, a, b, c))"
              + " WITH CLUSTERING ORDER BY (a "
              + a
              + ", b "
              + b
              + ", c "
              + c
              + ") AND transactional_mode = 'full'");
      for (int p = 1; p <= CASES; p++) {
        for (int i = random.nextInt(7); i > 0; i--) {
          update(
              tx,
              "UPSERT INTO " + table + " (p, a, b, c, s, v) VALUES (?, ?, ?, ?, 1, 0)",
              p,
              random.nextInt(3),
              random.nextInt(2),
              random.nextInt(2));
        }
        tx.commit();
        String order =
            random.nextBoolean()
                ? "a " + a + ", b " + b + ", c " + c
                : "a " + flip(a) + ", b " + flip(b) + ", c " + flip(c);
        String limit = random.nextBoolean() ? "" : " LIMIT " + (1 + random.nextInt(3));
        String query =
            "SELECT a, b, c, v FROM "
                + table
                + " WHERE p = "
                + p
                + restriction(random)
                + " ORDER BY "
                + order
                + limit;
        List<List<Object>> seen = rows(tx, query);
        update(tx, "UPSERT INTO " + table + " (p, a, b, c) VALUES (?, 0, 0, 0)", -p);
        String key = random.nextInt(3) + ", " + random.nextInt(2) + ", " + random.nextInt(2);
        String change =
            random.nextInt(3) > 0
                ? "UPSERT INTO "
                    + table
                    + " (p, a, b, c, v) VALUES ("
                    + p
                    + ", "
                    + key
                    + ", "
                    + random.nextInt(2)
                    + ")"
                : "DELETE FROM " + table + " WHERE p = " + p + " AND (a, b, c) = (" + key + ")";
        update(other, change);
        if (rows(other, query).equals(seen)) {
          assertThatCode(tx::commit)
              .as("%s gave %s; %s", query, seen, change)
              .doesNotThrowAnyException();
        } else {
          assertThatThrownBy(tx::commit, "%s gave %s; %s", query, seen, change)
              .isInstanceOf(TransactionConflictException.class);
          conflicts++;
        }
      }
    }
    assertThat(conflicts).isBetween(CASES / 10, CASES - CASES / 10);
  }

  private static String flip(String direction) {
    return direction.equals("ASC") ? "DESC" : "ASC";
  }

  private static String restriction(Random random) {
    List<String> choices =
        List.of(
            "",
            "",
            " AND a = 1",
            " AND a > 0",
            " AND a <= 1",
            " AND a >= 1 AND a < 2",
            " AND a = 1 AND b >= 1",
            " AND a = 0 AND b = 0");
    return choices.get(random.nextInt(choices.size()));
  }
}
