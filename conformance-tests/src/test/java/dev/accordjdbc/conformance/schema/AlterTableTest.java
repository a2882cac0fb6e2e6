package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlterTableTest extends SchemaFixture {
  @Test
  void aRuleThatIsSetAgainChecksTheRowsAgain() throws SQLException {
    execute(c, "create table unchecked (id int primary key, a int not null, b varchar(2))");
    db.cql().execute("insert into " + db.keyspace() + ".unchecked (id, b) values (1, 'long')");
    refused("23502", "alter table unchecked alter a set not null");
    refused("22001", "alter table unchecked alter b type varchar(2)");
    execute(c, "alter table unchecked alter b type varchar(3)");
  }

  @Test
  void aForeignKeyNeedsItsTableScannedThroughAccord() throws SQLException {
    String child =
        "create table %s (id int primary key, up int references %<s) with transactional_mode = '%s'";
    assertThat(refused("42000", child.formatted("mixed", "mixed_reads")).getMessage())
        .contains("'full'");
    execute(c, child.formatted("whole", "full"));
    refused("2BP01", "alter table whole with transactional_mode = 'mixed_reads'");
  }

  @Test
  void aNewColumnGivesExistingRowsItsDefault() throws SQLException {
    execute(c, "create table grown (id int primary key)", "insert into grown values (1), (2)");
    refused("23502", "alter table grown add n int not null");
    execute(
        c,
        "alter table grown add (z varchar(5) default 'new' not null, n serial), add a int",
        "insert into grown (id) values (3)");
    assertThat(rows(c, "select * from grown where id = 3")).containsExactly(row(3, "new", 3, null));
    assertThat(rows(c, "select z, n from grown order by n"))
        .containsExactly(row("new", 1), row("new", 2), row("new", 3));
    refused("42S01", "alter table grown add z int");
    execute(
        c,
        "alter table grown add column if not exists z int",
        "alter table if exists nothing add z int");
    assertThat(refused("42000", "alter table grown rename column z to y").getMessage())
        .contains("copy the values");
    execute(c, "alter table grown rename column id to code", "alter table grown drop column n");
    assertThat(rows(c, "select * from grown where code = 3")).containsExactly(row(3, "new", null));
    assertThat(serverNames("table_name", "tables")).doesNotContain("grown_n_seq");
  }

  @Test
  void aStricterRuleIsCheckedAgainstExistingRowsAndWithdrawnIfTheyBreakIt() throws SQLException {
    execute(
        c,
        "create table strict (id int primary key, t varchar(5), d numeric(5, 2))",
        "insert into strict values (1, 'abcd', null)");
    refused("22001", "alter table strict alter column t set data type varchar(3)");
    refused("23502", "alter table strict alter column d set not null");
    refused("23514", "alter table strict add check (id > 1)");
    refused("42000", "alter table strict alter column t type int");
    execute(
        c,
        "insert into strict values (0, 'abcde', null)",
        "alter table strict alter t type varchar(9), alter d set default 1");
    execute(
        c,
        "alter table strict add constraint small check (id < 5)",
        "insert into strict (id, t) values (2, 'abcdefghi')");
    refused("23514", "insert into strict (id) values (5)");
    execute(c, "alter table strict drop constraint small", "insert into strict (id) values (5)");
    refused("42704", "alter table strict drop constraint small");
    assertThat(value(c, "select d from strict where id = 5")).isEqualTo(new BigDecimal("1.00"));
  }

  @Test
  void aCommentLeavesTheRulesInPlace() throws SQLException {
    execute(
        c,
        "create table noted (id int primary key, v int not null)",
        "alter table noted with comment = 'one' and gc_grace_seconds = 9");
    execute(c, "comment on column noted.v is 'it''s v'", "comment on table noted is 'two'");
    refused("23502", "insert into noted (id) values (1)");
    try (ResultSet tables = c.getMetaData().getTables(null, db.keyspace(), "noted", null);
        ResultSet columns = c.getMetaData().getColumns(null, db.keyspace(), "noted", "v")) {
      assertThat(rows(tables).get(0).get(4)).isEqualTo("two");
      assertThat(rows(columns).get(0).get(11)).isEqualTo("it's v");
    }
  }

  @Test
  void indexesShareServerIndexesAndGoWithTheirColumn() throws SQLException {
    execute(
        c,
        "create table found (id int primary key, a int, b blob)",
        "insert into found values (1, 5, x'01'), (2, 6, x'02')",
        "create index one on found (a)",
        "create index two on found (a desc, b)",
        "create index on found (b)",
        "create index if not exists one on found (a)");
    refused("42S01", "create index two on found (b)");
    assertThat(serverNames("index_name", "indexes")).containsExactly("one");
    execute(c, "drop index one");
    assertThat(serverNames("index_name", "indexes")).hasSize(1).doesNotContain("one");
    assertThat(column(c, "select id from found where a = 6")).containsExactly(2);
    assertThat(column(c, "select id from found where b = x'01'")).containsExactly(1);
    execute(c, "alter table found drop column b", "drop index if exists two");
    assertThat(serverNames("index_name", "indexes")).isEmpty();
    refused("42704", "drop index two");
  }

  @Test
  void changesFromSeveralClientsAtOnceAreAllKept() throws Exception {
    execute(c, "create table busy (id int primary key)");
    List<String> outcomes =
        race(
            4,
            number -> {
              try (Connection client = otherClient(number % 2)) {
                execute(client, "alter table busy add c" + number + " varchar(1)");
              }
            });
    assertThat(outcomes).containsOnly("ok");
    try (Connection client = otherClient(0)) {
      for (int i = 0; i < 4; i++) {
        String sql = "insert into busy (id, c" + i + ") values (1, 'ab')";
        fails("22001", () -> execute(client, sql));
      }
    }
  }

  @Test
  void anotherClientFollowsChangesOfRulesAndOfMode() throws SQLException {
    execute(c, "create table shared (id int primary key, v int)");
    try (Connection client = otherClient(0)) {
      execute(client, "insert into shared values (1, null)", "delete from shared where id = 1");
      execute(c, "alter table shared alter v set not null");
      fails("23502", () -> execute(client, "insert into shared values (1, null)"));
    }
    execute(c, "insert into shared values (1, 1), (2, 2)", "drop table shared");
    db.cql().execute("CREATE TABLE " + db.keyspace() + ".shared (id int PRIMARY KEY, v int)");
    refused("42000", "insert into shared values (1, 1), (2, 2)");
    db.cql()
        .execute(
            "ALTER TABLE "
                + db.keyspace()
                + ".shared WITH comment = 'transactional_mode = ''full'''");
    assertThat(update(c, "insert into shared values (1, 1)")).isEqualTo(1);
  }

  @Test
  void aRecordOfANewerFormatIsNeverIgnored() {
    db.cql()
        .execute(
            "CREATE TABLE "
                + db.keyspace()
                + ".newer (id int PRIMARY KEY) WITH comment = 'accord-jdbc/2 {}'");
    assertThat(refused("42000", "insert into newer values (1)").getMessage()).contains("Upgrade");
  }
}
