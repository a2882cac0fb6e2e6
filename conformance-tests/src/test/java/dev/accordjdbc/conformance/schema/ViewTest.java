package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ViewTest extends SchemaFixture {
  @BeforeAll
  static void createTables() throws SQLException {
    execute(
        c,
        "create table t (id int primary key, a int, b int)",
        "insert into t values (1, 10, 0), (2, 20, 0)");
  }

  @Test
  void aViewRunsItsQueryOnWhatTheTransactionSees() throws SQLException {
    execute(
        c,
        "create view big (n, twice) as select id, a * 2 from t where a > 10",
        "create view total as select sum(twice) s from big");
    try (Connection tx = begin(db.url())) {
      execute(tx, "update t set a = 11 where id = 1");
      assertThat(rows(tx, "select n, twice from big order by n"))
          .containsExactly(row(1, 22), row(2, 40));
      tx.rollback();
    }
    execute(c, "create or replace view big (n, twice) as select id, a * 2 from t");
    assertThat(value(c, "select s from total")).isEqualTo(60L);
    refused("42000", "create or replace view big (n, twice) as select n, twice from big");
    refused("2BP01", "create or replace view big as select id from t");
    refused("42000", "delete from big");
    refused("42000", "drop table big");
    refused("2BP01", "drop view big");
    execute(c, "drop view big cascade");
    refused("42S02", "select * from total");
  }

  @Test
  void aTableCannotChangeUnderAView() throws SQLException {
    execute(
        c,
        "create table u (k int primary key, x int, y int)",
        "create view both_ as select u.*, t.a from u join t on t.id = u.k");
    refused("2BP01", "alter table u add z int");
    refused("2BP01", "alter table u drop x");
    refused("2BP01", "drop table u");
    execute(
        c,
        "create or replace view both_ as select * from u",
        "alter table u add z int",
        "insert into u values (1, 2, 3, 4)");
    assertThat(rows(c, "select * from both_")).containsExactly(row(1, 2, 3));
    execute(c, "alter table u drop z", "drop table u cascade");
    refused("42S02", "select * from both_");
  }

  @Test
  void anUnsoundViewIsRefused() {
    refused("42S22", "create view bad as select nothing from t");
    refused("42601", "create view bad as select a, a from t");
    refused("42601", "create view bad (x, y) as select a from t");
    refused("42601", "create view bad as delete from t");
    refused("42S01", "create view t as select 1");
  }
}
