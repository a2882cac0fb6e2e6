package dev.accordjdbc.conformance.query;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.testkit.CassandraExtension;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the generated queries do not reach, with answers worked out from the SQL standard. */
class QueryTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static Connection connection;

  @BeforeAll
  static void createTables() throws SQLException {
    connection = db.connect();
    execute(
        connection,
        "create table dept (id int primary key, name varchar(20))",
        "create table emp (id int primary key, dept int, boss int, name varchar(20), pay decimal(8, 2), hired date)",
        "create table words (key int primary key, settings int, final int, sample int, window int,"
            + " current int, first int, offset int, value int, rows int, top int, \"Mixed Case\" int)",
        "create view staff as select e.id, e.name, d.name as dept from emp e left join dept d on d.id = e.dept",
        "create view senior as select name || '!' as name, pay from emp where id < 2",
        "insert into dept values (1, 'sales'), (2, 'lab'), (3, 'empty')",
        "insert into emp values (1, 1, null, 'Ann', 30, date '2020-01-31'), (2, 1, 1, 'Bob', 20.5, date '2020-02-29'),"
            + " (3, 2, 1, 'Cy', 20.5, date '2021-07-01'), (4, null, 3, 'Di', null, null)",
        "insert into words values (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          select 1 + 2 * 3, 7 / 2, -7 % 3, - - + - 1, 7 / 2.0 => [[7, 3, -1, -1, 3.5]]
          select 'n' || 1 + 2, ('n' || 1) || 2 => [[n3, n12]]
          select 3 | 2 + 2, 2 & 3 - 9 & 1, (3 | 2) + 2, bitor(3, 2) + 2 => [[7, 0, 5, 5]]
          select case - 1 when - 1 then 'y' end, case + case when true then 2 end when 2 then 'z' end => [[y, z]]
          select null and false, null or true, not null, null = null, null is not distinct from null => [[false, true, null, null, true]]
          select 1 in (2, null), 1 not in (2, null), 1 in (1, null), null in () => [[null, null, true, false]]
          select (1, 2) in ((1, null)), (1, 2) in ((3, null)), (1, null) < (2, 0), (1, null) < (1, 0) => [[null, false, true, null]]
          select (1 + 0, null) < (2, 0), (1 + 0, null) < (1, 0), (1 + 0, 2) >= (1, 2) => [[true, null, true]]
          select (1, null) is null, (1, null) is not null, (null, null) is null => [[false, false, true]]
          select 1 = all (select 2 where false), null = any (select 2 where false), 1 <> all (values (2), (null)) => [[true, false, null]]
          select 'a_%' like 'a!_!%' escape '!', 'ab%' like 'a!_!%' escape '!', 'a\\b' like 'a\\b', 'AB' ilike 'a_' => [[true, false, true, true]]
          select '😀' like '_', '' like '%', 'aXbXc' like '%X_', '%' like '%%' escape '%' => [[true, true, true, true]]
          select substring('abcdef' from 2 for 3), substring('abcdef' for 2), position('c' in 'abc') => [[bcd, ab, 3]]
          select trim(leading 'x' from 'xxaxx'), trim(both from ' a '), trim('x' from 'xax'), left('abc', 2) => [[axx, a, a, ab]]
          select overlay('abcd' placing 'X' from 2 for 2), '12'::int + 1, cast('abc' as varchar(2)) => [[aXd, 13, ab]]
          select coalesce(1, 1 / 0), case when false then 1 / 0 else 2 end => [[1, 2]]
          select extract(year from hired), hired + interval '1' month from emp where id = 1 => [[2020, 2020-02-29]]
          select date '2020-01-01' + interval '1-2' year to month, time '10:00:00' + interval 90 minute => [[2021-03-01, 11:30:00]]
          select name from emp where hired > '2021-01-01' or hired < timestamp '2020-01-31 00:00:01' order by 1 => [[Ann], [Cy]]
          select date_trunc('year', hired), count(*) from emp group by date_trunc('year', hired) order by 1 => [[2020-01-01, 2], [2021-01-01, 1], [null, 1]]
          select count(*), sum(pay), max(name) from emp where id > 9 => [[0, null, null]]
          select count(distinct (dept, pay)), string_agg(name, '-' order by id desc) from emp => [[4, Di-Cy-Bob-Ann]]
          select listagg(name, ',') within group (order by name) from emp where dept = 1 => [[Ann,Bob]]
          select d.name, count(e.id) n from dept d left join emp e on e.dept = d.id group by d.id having n < 2 order by n => [[empty, 0], [lab, 1]]
          select dept as d, sum(pay), rank() over (order by sum(pay)) from emp group by d order by 3 => [[2, 20.50, 1], [1, 50.50, 2], [null, null, 3]]
          select id, sum(id) over w, count(distinct pay) over () from emp window w as (order by id) order by id desc limit 1 => [[4, 10, 2]]
          select e.name, d.name from emp e full join dept d on d.id = e.dept where e.id is null or d.id is null order by 1 => [[Di, null], [null, empty]]
          select * from (values (1, 'a'), (2, 'b')) l (k, x) full join (values (2, 'c'), (3, 'd')) r (k, y) using (k) order by k => [[1, a, null], [2, b, c], [3, null, d]]
          select * from dept natural join (select dept as id, pay from emp where id = 3) e => [[2, lab, 20.50]]
          select d.id, b.name from dept d left join emp e join emp b on b.id = e.boss on e.dept = d.id order by 1 => [[1, Ann], [2, Ann], [3, null]]
          select count(*) from dept a, dept b right join emp e on e.dept = b.id => [[12]]
          select dept from emp except all select id from dept order by 1 => [[1], [null]]
          select dept from emp intersect all select boss from emp order by 1 => [[1], [1], [null]]
          select 1 union select 2 intersect select 3 => [[1]]
          (select id from emp order by id limit 1) union all (select 2.5) order by 1 desc => [[2.5], [1]]
          select pay from emp order by pay fetch first 1 row with ties => [[20.50], [20.50]]
          select count(*) from emp limit null offset null => [[4]]
          select id from emp order by id limit 1, 2 => [[2], [3]]
          select id from emp order by -id limit all offset 3 => [[1]]
          select distinct on (dept) name from emp order by dept, pay desc => [[Ann], [Cy], [Di]]
          select name from emp e where pay > (select avg(pay) from emp where dept = e.dept) => [[Ann]]
          select dept from emp e group by dept having exists (select 1 from dept where id = count(e.id)  and name = 'lab') => [[1]]
          select id from emp where (dept, pay) in (select id, 20.5 from dept) order by id => [[2], [3]]
          with recursive up (id, depth) as (select 4, 0 union all select boss, depth + 1 from emp join up using (id) where boss is not null) select * from up => [[4, 0], [3, 1], [1, 2]]
          with recursive c (n) as (select 0 union select (n + 1) % 3 from c) select count(*) from c => [[3]]
          with r as (select random() x) select a.x = b.x from r a, r b => [[true]]
          with emp as (select id from emp where id < 3), two as (select * from emp) select count(*) from two => [[2]]
          select row(1, null) = row(1, null), row(1, null) < row(2, 0), 2 * 3 ^ 2, 'ab' ~ '^A', 'ab' ~* '^A', 'ab' !~ 'c' => [[null, true, 18.0, false, true, true]]
          select dept, boss, count(*), grouping(dept, boss) from emp where id < 4 group by rollup (dept, boss) order by 4, 1, 2 => [[1, 1, 1, 0], [1, null, 1, 0], [2, 1, 1, 0], [1, null, 2, 1], [2, null, 1, 1], [null, null, 3, 3]]
          select dept, boss, sum(dept) from emp where id in (2, 3) group by cube (dept, boss) having dept is null order by 2 => [[null, 1, 3], [null, null, 3]]
          select id, name, count(*) from emp where id = 1 group by id, grouping sets ((dept, boss), (), ()) => [[1, Ann, 1], [1, Ann, 1], [1, Ann, 1]]
          select dept, boss, count(*) from emp where id = 3 group by rollup ((dept, boss)) order by 1 => [[2, 1, 1], [null, null, 1]]
          select dept, count(*) from emp where id > 9 group by rollup (dept) => [[null, 0]]
          select d.id, top.name from dept d left join lateral (select name from emp where dept = d.id order by pay limit 1) top on true order by 1 => [[1, Bob], [2, Cy], [3, null]]
          select d.id, b.y from dept d, lateral (select d.id * 2 x) a join lateral (select a.x + d.id y) b on b.y > 3 order by 1 => [[2, 6], [3, 9]]
          select (select sum(g) from generate_series(1, d.id) g where g < d.id) from dept d order by id => [[null], [1], [3]]
          select g::date from generate_series(date '2020-03-01', date '2020-02-28', interval '-1 day') g => [[2020-03-01], [2020-02-29], [2020-02-28]]
          select count(*) from generate_series(2147483646, 2147483647) => [[2]]
          select part from dept, unnest(string_to_array(name, 'l')) part where id = 1 => [[sa], [es]]
          select 1 = any (array[1, 2]), 1 > all (array[0, 1]), 1 <> all (null), 1 = any (array[]) => [[true, false, null, false]]
          select percentile_cont(0.75) within group (order by pay), percentile_disc(0.5) within group (order by name desc), mode() within group (order by pay) from emp => [[25.250, Cy, 20.50]]
          select sum(id) over (order by pay desc range between 10 preceding and current row), count(*) over (order by hired range interval '1' month preceding) from emp order by id => [[1, 1], [6, 2], [6, 1], [4, 1]]
          select count(*) over (order by pay groups 1 preceding) from emp order by id => [[3], [2], [2], [2]]
          select name, dept from staff where id = 3 => [[Cy, lab]]
          select 7, name, 8 from senior where pay > 20 order by 2 => [[7, Ann!, 8]]
          select settings, final, sample, window, current, first, offset, value, rows, top, "Mixed Case" from words where key = 1 => [[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]]
          select "DEPT"."NAME" from "DEPT" where "DEPT"."ID" = 2 for update => [[lab]]
          """)
  void answers(String sql, String expected) throws SQLException {
    assertThat(rows(connection, sql)).as(sql).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          select id from emp where => 42601 => the end of the statement
          select id name pay from emp => 42601 => position 16, at or just before "pay"
          select top 5 id from emp => 42601 => position 12
          select id between 1 and 2 = true from emp => 42601 => parentheses
          select id from emp where (id = 1 or or id = 2) => 42601 => just before "id"
          select order by from emp => 42601 => double quotes
          select id from emp e join dept d on d.id = e.dept => 42601 => ambiguous
          select * from emp join dept => 42601 => CROSS JOIN
          select name from emp group by dept => 42601 => GROUP BY
          select id from emp where count(*) > 1 => 42601 => count
          select max(min(id)) from emp => 42601 => another
          select distinct dept from emp order by pay => 42601 => DISTINCT
          select 1 union select 1, 2 => 42601 => number of columns
          select * from nobody => 42S02 => nobody
          select "mixed case" from words => 42S22 => "Mixed Case"
          select id from emp order by 2 => 42S22 => column 2
          select nothing(1) => 42883 => nothing
          select id from emp where id => 42804 => true or false
          select coalesce(name, id) from emp => 42804 => CAST
          select id from emp where hired = true => 42804 => CAST
          select (select id from emp) => 21000 => more than one row
          select 2147483647 + id from emp => 22003 => int
          select id / 0 from emp => 22012 => zero
          select id from emp limit -1 => 22023 => negative
          select id from emp where id = 'x' => 22018 => 'x'
          select * into copy from emp => 42000 => not supported
          select * except (pay) from emp => 42000 => not supported
          select * from emp e, dept d where e.dept = d.id (+) => 42000 => (+)
          select * from emp e right join lateral (select e.id) x on true => 42000 => LATERAL
          select * from generate_series(1, 2, 0) => 22023 => step
          select 1 = any ('{1}') => 42804 => ARRAY
          select id from emp where name similar to 'a' => 42000 => SIMILAR TO
          select sum(id) over (order by name range between 1 preceding and current row) from emp => 42601 => RANGE
          select sum(id) over (order by id rows between current row and 1 preceding) from emp => 42601 => frame
          select name from emp group by rollup (id) => 42601 => GROUP BY
          select grouping(id) from emp => 42601 => GROUP BY
          select 1 from emp group by cube (id, id, id, id, id, id, id), cube (id, id, id, id, id, id) => 54000 => 4096
          """)
  void refuses(String sql, String state, String cause) {
    assertThat(fails(state, () -> rows(connection, sql)).getMessage()).contains(cause);
  }

  @Test
  void anArgumentKeepsItsOwnTypeWhereThePlaceWouldLoseIt() throws SQLException {
    String sum = "select id + ? from emp where id = 1";
    assertThat(value(connection, sum, 1)).isEqualTo(2);
    assertThat(value(connection, "select coalesce(?, name) from emp where id = 1", 7))
        .isEqualTo("7");
    assertThat(value(connection, sum, 3_000_000_000L)).isEqualTo(3_000_000_001L);
    assertThat(value(connection, sum, new BigDecimal("0.5"))).isEqualTo(new BigDecimal("1.5"));
    assertThat(rows(connection, "select id from emp where id = ?", 1.5)).isEmpty();
    assertThat(column(connection, "select id from emp where id = ?", "2")).containsExactly(2);
    assertThat(rows(connection, "select ?, ? / ?, - ?, greatest(?, ?)", "a", 7, 2, 4, 9, 10))
        .containsExactly(row("a", 3, -4, 10));
    assertThat(
            column(
                connection,
                "select id from emp where hired < ?",
                Instant.parse("2020-01-31T00:00:01Z")))
        .containsExactly(1);
    assertThat(column(connection, "select id from dept where ? is null or id = ?", null, null))
        .hasSize(3);
    assertThat(column(connection, "select ? union all select id from dept where id = 1", 5L))
        .containsExactly(5L, 1L);
  }

  @Test
  void anArrayOfKeysIsLookedUpWithoutAScan() throws SQLException {
    try (Connection keyed = DriverManager.getConnection(db.url("scans=refuse"))) {
      String sql = "select name from emp where id = any (?) order by 1";
      assertThat(column(keyed, sql, keyed.createArrayOf("bigint", new Long[] {3L, 1L, 9L})))
          .containsExactly("Ann", "Cy");
      assertThat(column(keyed, sql, List.of(2))).containsExactly("Bob");
      assertThat(column(keyed, sql, List.of())).isEmpty();
    }
  }

  @Test
  void describesLabelsOriginsAndNullability() throws SQLException {
    String sql =
        "select d.id, e.id as who, count(*), 1 + 1 from dept d left join emp e on e.dept = d.id group by 1, 2";
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      ResultSetMetaData columns = statement.getMetaData();
      assertThat(
              List.of(
                  columns.getColumnLabel(2), columns.getColumnLabel(3), columns.getColumnLabel(4)))
          .containsExactly("who", "count", "column4");
      assertThat(columns.getTableName(2)).isEqualTo("emp");
      assertThat(columns.isNullable(1)).isEqualTo(ResultSetMetaData.columnNoNulls);
      assertThat(columns.isNullable(2)).isEqualTo(ResultSetMetaData.columnNullable);
    }
  }

  @Test
  void takesLongListsAndChains() throws SQLException {
    List<String> numbers = IntStream.range(3, 5_000).mapToObj(String::valueOf).toList();
    assertThat(
            value(
                connection,
                "select count(*) from emp where boss in (" + String.join(", ", numbers) + ")"))
        .isEqualTo(1L);
    assertThat(
            value(
                connection,
                "select count(*) from emp where boss = " + String.join(" or boss = ", numbers)))
        .isEqualTo(1L);
    assertThat(column(connection, "select " + String.join(" union all select ", numbers)))
        .hasSameSizeAs(numbers);
    assertThat(value(connection, "select " + "(1 + ".repeat(99) + "1" + ")".repeat(99)))
        .isEqualTo(100);
    assertThat(value(connection, "select " + "(select ".repeat(50) + "1" + ")".repeat(50)))
        .isEqualTo(1);
    assertThat(value(connection, "select ? like '" + "%a".repeat(200) + "b'", "a".repeat(2_000)))
        .isEqualTo(false);
  }

  @Test
  void refusesWhatNestsTooDeeply() {
    for (String sql :
        List.of(
            "select 1" + " + 1".repeat(50_000),
            "select " + "not ".repeat(50_000) + "true",
            "select " + "case when true then ".repeat(20_000) + "1" + " end".repeat(20_000),
            "select 1" + " union select 1 except select 2".repeat(5_000),
            "select 1 from dept" + ", dept".repeat(200))) {
      assertThat(assertThrows(SQLException.class, () -> rows(connection, sql)).getSQLState())
          .isIn("54000", "42601");
    }
  }
}
