package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Random writes under every sort of constraint, beside H2. */
class ConstraintModelTest extends SchemaFixture {
  private static final String[] SCHEMA = {
    "create table p (id int primary key, a int, b int, unique (a))",
    "create table q (id int, a int, b int, primary key (a, id), unique (b), foreign key (a) references p (id) on delete cascade on update cascade)",
    "create table r (id int primary key, a int, b int default 1, check (a is not null or id > 1),"
        + " foreign key (a) references p (a) on delete set null on update cascade,"
        + " foreign key (b) references q (b) on delete cascade on update set null)",
    "create table s (id int primary key, a int, b int, unique (a, b), foreign key (a) references s (id) on delete cascade, foreign key (b) references r (id))"
  };

  private static final List<String> TABLES = List.of("p", "q", "r", "s");

  @Test
  void countsErrorsAndRowsAgree() throws SQLException {
    long seed = Long.getLong("seed", 1);
    Random random = new Random(seed);
    Set<String> seen = new HashSet<>();
    try (Connection model = DriverManager.getConnection("jdbc:h2:mem:");
        Connection driver = db.connect()) {
      execute(model, SCHEMA);
      execute(driver, SCHEMA);
      for (int round = 0; round < Integer.getInteger("rounds", 40); round++) {
        boolean autoCommit = random.nextInt(4) == 0;
        model.setAutoCommit(autoCommit);
        driver.setAutoCommit(autoCommit);
        for (int i = 0; i < 12; i++) {
          String sql = statement(random);
          String expected = outcome(model, sql);
          assertThat(outcome(driver, sql))
              .as("seed %d, round %d: %s", seed, round, sql)
              .isEqualTo(expected);
          seen.add(expected);
        }
        if (!autoCommit && random.nextInt(5) == 0) {
          model.rollback();
          driver.rollback();
        }
        model.setAutoCommit(true);
        driver.setAutoCommit(true);
        for (String table : TABLES) {
          String all = "select * from " + table + " order by id, a";
          assertThat(rows(driver, all))
              .as("seed %d, round %d: %s", seed, round, table)
              .isEqualTo(rows(model, all));
        }
      }
    }
    assertThat(seen).contains("0", "1", "violation");
  }

  @Test
  void constraintsAreCheckedWhenTheStatementEnds() throws SQLException {
    execute(
        c,
        "create table tree (id int primary key, up int default 0 references tree on update cascade on delete set default, n int unique)",
        "insert into tree values (2, 1, 2), (1, 0, 1), (0, 0, 0)",
        "update tree set n = 2 - n",
        "update tree set id = id + 1 where id > 0");
    assertThat(rows(c, "select * from tree order by id"))
        .containsExactly(row(0, 0, 2), row(2, 0, 1), row(3, 2, 0));
    refused("23503", "delete from tree where id = 0");
    execute(c, "delete from tree where id = 2");
    assertThat(rows(c, "select * from tree order by id"))
        .containsExactly(row(0, 0, 2), row(3, 0, 0));
    refused("23505", "insert into tree values (4, 0, 0)");
  }

  @Test
  void aChildThatACascadeDeletesIsNotSetToNullFirst() throws SQLException {
    execute(
        c,
        "create table node (id int primary key, owner int not null references node on delete set null, up int references node on delete cascade)",
        "insert into node values (0, 0, null), (1, 0, null), (2, 0, 1), (3, 1, 2)",
        "delete from node where id = 1");
    assertThat(column(c, "select id from node")).containsExactly(0);
  }

  /** H2 checks row by row where the standard checks at the end, so updates change one row. */
  private static String statement(Random random) {
    String table = TABLES.get(random.nextInt(TABLES.size()));
    String where =
        " where id = "
            + random.nextInt(6)
            + (table.equals("q") ? " and a = " + random.nextInt(6) : "");
    return switch (random.nextInt(10)) {
      case 0 -> "delete from " + table + where;
      case 1 ->
          table.equals("s")
              ? "delete from s" + where
              : "update " + table + " set id = " + random.nextInt(6) + where;
      case 2 -> "update " + table + " set a = " + valueOrNull(random) + where;
      case 3 -> "update " + table + " set b = " + valueOrNull(random) + where;
      default ->
          "insert into "
              + table
              + " values ("
              + random.nextInt(6)
              + ", "
              + valueOrNull(random)
              + ", "
              + valueOrNull(random)
              + ")";
    };
  }

  private static String valueOrNull(Random random) {
    return random.nextInt(5) == 0 ? "null" : String.valueOf(random.nextInt(6));
  }

  /** A statement may break several constraints, and either may be reported. */
  private static String outcome(Connection connection, String sql) throws SQLException {
    try {
      return String.valueOf(update(connection, sql));
    } catch (SQLException e) {
      if (!e.getSQLState().startsWith("23")) {
        throw e;
      }
      return "violation";
    }
  }
}
