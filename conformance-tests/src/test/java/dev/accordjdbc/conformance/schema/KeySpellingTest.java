package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The server tells 1.5 from 1.50 and 0.0 from -0.0 as keys, and SQL does not. */
class KeySpellingTest extends SchemaFixture {
  @Test
  void equalValuesAreOneKeyInATableMadeBySql() throws SQLException {
    execute(
        c,
        "create table rate (d decimal, f double, l frozen<set<decimal>>, n int, primary key ((d, l), f))");
    String insert = "insert into rate values (?, ?, ?, 1)";
    update(c, insert, new BigDecimal("1.50"), -0.0, Set.of(new BigDecimal("1E+2")));
    Object[] key = {new BigDecimal("1.500"), 0.0, Set.of(new BigDecimal("100.0"))};
    fails("23505", () -> update(c, insert, key));
    update(c, "upsert into rate values (?, ?, ?, 2)", key);
    update(c, insert + " on conflict (d, f, l) do update set n = rate.n + 1", key);
    try (Connection keyed = DriverManager.getConnection(db.url("scans=refuse"))) {
      assertThat(update(keyed, "update rate set n = n + 1 where d = ? and f = ? and l = ?", key))
          .isEqualTo(1);
    }
    assertThat(rows(c, "select d, f, cast(l as text), n from rate"))
        .hasToString("[[1.5, 0.0, {100}, 4]]");
  }

  @Test
  void aKeyThatIsAddedLaterCanBeReferenced() throws SQLException {
    execute(
        c,
        "create table size (d numeric not null)",
        "alter table size add primary key (d)",
        "create table shoe (id int primary key, d numeric(4, 2) references size on delete cascade)",
        "insert into size values (10.0)",
        "insert into shoe values (1, 10)");
    refused("23505", "insert into size values (10)");
    assertThat(update(c, "delete from size where d = 10.000")).isEqualTo(1);
    assertThat(rows(c, "select * from shoe")).isEmpty();
  }

  @Test
  void everySpellingIsFoundInATableMadeByCql() throws SQLException {
    execute(
        c, "create table legacy (d decimal primary key, n int) with transactional_mode = 'full'");
    execute(
        c, "insert into legacy (d, n) values (1.50, 1)", "alter table legacy alter n set not null");
    assertThat(update(c, "update legacy set n = 2 where d = 1.5")).isEqualTo(1);
    assertThat(rows(c, "select * from legacy where d = 1.500")).hasToString("[[1.50, 2]]");
  }
}
