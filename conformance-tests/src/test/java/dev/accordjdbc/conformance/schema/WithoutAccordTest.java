package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WithoutAccordTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.lwt();

  @Test
  void uniqueAndForeignKeyAreRefusedUnlessOnlyDeclared() throws SQLException {
    String ddl = "create table t (id int primary key, u int unique, up int references t)";
    try (Connection c = db.connect()) {
      assertThat(fails("42000", () -> execute(c, ddl)).getMessage())
          .contains("constraints=declared");
    }
    try (Connection c = DriverManager.getConnection(db.url("constraints=declared"))) {
      execute(c, ddl, "insert into t values (1, 1, 9)", "insert into t values (2, 1, 9)");
      assertThat(column(c, "select id from t where u = 1")).containsExactlyInAnyOrder(1, 2);
      try (ResultSet keys = c.getMetaData().getImportedKeys(null, db.keyspace(), "t")) {
        assertThat(rows(keys))
            .singleElement()
            .satisfies(key -> assertThat(key).contains("t_up_fkey"));
      }
    }
  }

  @Test
  void theOtherRulesHold() throws SQLException {
    try (Connection c = db.connect()) {
      execute(
          c,
          "create table r (id serial primary key, v int not null check (v > 0))",
          "insert into r (v) values (5)",
          "insert into r (v) values (6)",
          "alter table r add w text default 'x'",
          "create view big as select id, w from r where v > 5");
      fails("23514", () -> execute(c, "insert into r (v) values (0)"));
      assertThat(rows(c, "select * from big")).containsExactly(row(2, "x"));
    }
  }
}
