package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignKeyTest extends SchemaFixture {
  @BeforeAll
  static void createTables() throws SQLException {
    execute(
        c,
        "create table p (id int primary key, code text unique, n int)",
        "create table by_index (id int primary key, p bigint references p)",
        "create table by_key (p int references p on delete cascade, id int, primary key (p, id))",
        "create table by_code (id int primary key, code text references p (code) on update cascade on delete set null)");
  }

  @Test
  void aParentForgetsAChildThatWentWithItsSchema() throws SQLException {
    String other = db.keyspace() + "_other";
    execute(c, "create schema " + other);
    try {
      execute(
          c,
          "create table " + other + ".far (p int primary key references " + db.keyspace() + ".p)");
      assertThat(serverNames("comment", "tables")).anyMatch(comment -> comment.contains(other));
    } finally {
      execute(c, "drop schema " + other + " cascade");
    }
    assertThat(serverNames("comment", "tables")).noneMatch(comment -> comment.contains(other));
  }

  @Test
  void racingInsertsAndDeletesLeaveNoOrphan() throws Exception {
    for (int id = 100; id < 130; id++) {
      int parent = id;
      update(c, "insert into p (id, code) values (?, ?)", parent, "c" + parent);
      List<String> statements =
          List.of(
              "delete from p where id = " + parent,
              "insert into by_index values ("
                  + parent
                  + ", "
                  + (parent % 2 == 0 ? parent : "null")
                  + ")",
              "insert into by_key values (" + parent + ", 1)",
              "insert into by_code values (" + parent + ", 'c" + parent + "')");
      List<String> outcomes =
          race(
              4,
              number -> {
                try (Connection client = db.connect()) {
                  execute(client, statements.get(number));
                }
              });
      assertThat(outcomes).isSubsetOf("ok", "23503", "40001").contains("ok");
    }
    assertNoOrphans();
  }

  @ParameterizedTest
  @CsvSource({
    "1, true, 2, ''",
    "2, false, 2, ''",
    "3, true, 8, ''",
    "4, false, 8, ''",
    "5, true, 2, validateReads=false",
    "6, false, 2, validateReads=false"
  })
  void ofAnOverlappingInsertAndDeleteOnlyTheFirstCommits(
      int id, boolean insertFirst, int isolation, String options) throws SQLException {
    update(c, "insert into p (id) values (?)", id);
    String url = options.isEmpty() ? db.url() : db.url(options);
    try (Connection inserting = begin(url);
        Connection deleting = begin(url)) {
      inserting.setTransactionIsolation(isolation);
      deleting.setTransactionIsolation(isolation);
      update(inserting, "insert into by_index values (?, ?)", id, id);
      update(deleting, "delete from p where id = ?", id);
      (insertFirst ? inserting : deleting).commit();
      SQLException second =
          assertThrows(SQLException.class, (insertFirst ? deleting : inserting)::commit);
      assertThat(second.getSQLState()).isIn("23503", "40001");
    }
    assertThat(rows(c, "select id from p where id = ?", id)).hasSize(insertFirst ? 1 : 0);
    assertThat(rows(c, "select id from by_index where id = ?", id)).hasSize(insertFirst ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({"50, 0", "51, 20000"})
  void childrenAreFoundByValuesThatAnIndexLeavesOut(int id, int length) throws SQLException {
    String code = "x".repeat(length);
    update(c, "insert into p (id, code) values (?, ?)", id, code);
    update(c, "insert into by_code values (?, ?)", id, code);
    update(c, "delete from p where id = ?", id);
    assertThat(value(c, "select code from by_code where id = ?", id)).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          60 | select * from by_index                      | update by_index set p = # where id = #
          61 | select * from by_index where id = #         | update by_index set p = # where id = #
          62 | select * from by_index where id = -#        | insert into by_index values (-#, #)
          63 | select * from by_key where p = # and id = 1 | insert into by_key values (#, 1)
          64 | select * from by_key where p = #            | insert into by_key values (#, 1)
          65 | delete from by_key where p = #              | insert into by_key values (#, 1)
          """)
  void anEarlierReadHidesNoChild(String id, String read, String adoption) throws SQLException {
    execute(
        c,
        "insert into p (id) values (" + id + ")",
        "insert into by_index values (" + id + ", null)");
    try (Connection tx = begin(db.url("validateReads=false"))) {
      execute(tx, read.replace("#", id));
      execute(c, adoption.replace("#", id));
      try {
        execute(tx, "delete from p where id = " + id);
        tx.commit();
      } catch (SQLException e) {
        assertThat(e.getSQLState()).isIn("23503", "40001");
      }
    }
    assertNoOrphans();
  }

  private static void assertNoOrphans() throws SQLException {
    assertThat(rows(c, "select * from by_index where p not in (select id from p)")).isEmpty();
    assertThat(rows(c, "select * from by_key where p not in (select id from p)")).isEmpty();
    assertThat(
            rows(
                c,
                "select * from by_code b where code is not null and not exists (select 1 from p where p.code = b.code)"))
        .isEmpty();
  }

  @Test
  void aParentThatWasReadEarlierMustStillBeThere() throws SQLException {
    execute(c, "insert into p (id) values (70)");
    try (Connection tx = begin(db.url("validateReads=false"))) {
      execute(tx, "select * from p");
      execute(c, "delete from p where id = 70");
      SQLException refusal =
          assertThrows(
              SQLException.class,
              () -> {
                execute(tx, "insert into by_index values (70, 70)");
                tx.commit();
              });
      assertThat(refusal.getSQLState()).isIn("23503", "40001");
    }
  }

  @Test
  void childrenOfOneParentDoNotConflict() throws SQLException {
    execute(c, "insert into p (id, n) values (20, 0)");
    try (Connection one = begin(db.url());
        Connection two = begin(db.url())) {
      execute(one, "insert into by_index values (20, 20)");
      execute(two, "insert into by_index values (21, 20)");
      execute(c, "update p set n = 1 where id = 20");
      one.commit();
      two.commit();
    }
    assertThat(column(c, "select id from by_index where p = 20")).containsExactlyInAnyOrder(20, 21);
  }

  @Test
  void aCascadeTakesAChildThatCameLate() throws SQLException {
    execute(c, "insert into p (id, code) values (30, 'late')");
    try (Connection tx = begin(db.url())) {
      execute(tx, "delete from p where id = 30");
      execute(c, "insert into by_key values (30, 1)", "insert into by_code values (30, 'late')");
      try {
        tx.commit();
      } catch (SQLTransactionRollbackException e) {
        execute(tx, "delete from p where id = 30");
        tx.commit();
      }
    }
    assertThat(rows(c, "select * from by_key where p = 30")).isEmpty();
    assertThat(value(c, "select code from by_code where id = 30")).isNull();
  }

  @Test
  void aCascadePastTheLimitChangesNothing() throws SQLException {
    execute(c, "insert into p (id) values (40)");
    execute(
        c,
        IntStream.range(0, 60)
            .mapToObj(i -> "(40, " + i + ")")
            .collect(joining(",", "insert into by_key values ", "")));
    try (Connection small = DriverManager.getConnection(db.url("maxTransactionRows=50"))) {
      assertThat(fails("54000", () -> execute(small, "delete from p where id = 40")).getMessage())
          .contains("maxTransactionRows");
    }
    assertThat(value(c, "select count(*) from by_key where p = 40")).isEqualTo(60L);
  }

  @Test
  void addingOneChecksTheRowsAndProtectsItsTarget() throws SQLException {
    execute(
        c,
        "create table a (id int primary key)",
        "create table b (id int primary key, a int)",
        "insert into a values (1)",
        "insert into b values (1, 1), (2, 2), (3, null)");
    refused("23503", "alter table b add constraint fk foreign key (a) references a");
    execute(
        c,
        "update b set a = 9 where id = 2",
        "delete from b where id = 2",
        "alter table b add constraint fk foreign key (a) references a");
    refused("23503", "delete from a");
    refused("2BP01", "truncate a");
    refused("2BP01", "drop table a");
    refused("2BP01", "alter table p drop constraint p_code_key");
    refused("2BP01", "alter table p drop column code");
    try (ResultSet keys = c.getMetaData().getExportedKeys(null, db.keyspace(), "a")) {
      assertThat(rows(keys)).singleElement().satisfies(key -> assertThat(key).contains("b", "fk"));
    }
    execute(c, "truncate a cascade", "drop table a cascade", "insert into b values (5, 5)");
    assertThat(column(c, "select id from b")).containsExactly(5);
  }
}
