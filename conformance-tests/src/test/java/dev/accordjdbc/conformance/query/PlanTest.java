package dev.accordjdbc.conformance.query;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.AccordDataSource;
import dev.accordjdbc.AccordListener;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What queries ask of the server, and what they hold in memory. */
class PlanTest {
  private static final int ORDERS = 600;

  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static Connection keyed;

  @BeforeAll
  static void createTables() throws SQLException {
    keyed = DriverManager.getConnection(db.url("scans=refuse"));
    execute(
        keyed,
        "create table customer (id int primary key, name text)",
        "create table product (id int primary key, name text)",
        "create table orders (id int primary key, customer int, product int, note text)",
        "create table line (order_id int, n int, qty int, primary key (order_id, n))",
        "create table odd (price decimal primary key, at timeuuid, tag text) with comment = ''",
        "create index orders_customer on orders (customer)");
    keyed.setAutoCommit(false);
    String rows = "with recursive r (n) as (select 1 union all select n + 1 from r where n < %d) ";
    update(keyed, "upsert into customer " + rows.formatted(50) + "select n, 'c' || n from r");
    update(keyed, "upsert into product " + rows.formatted(50) + "select n, 'p' || n from r");
    update(keyed, "upsert into line " + rows.formatted(50) + "select 7, n, n * 2 from r");
    keyed.commit();
    update(
        keyed,
        "upsert into orders "
            + rows.formatted(ORDERS)
            + "select n, 1 + n % 50, 1 + n % 7, repeat('x', 200) || n from r");
    keyed.setAutoCommit(true);
  }

  @AfterAll
  static void close() throws SQLException {
    keyed.close();
  }

  @Test
  void aFindWithTwoJoinsReadsThreeRows() throws SQLException {
    List<String> tables = List.of("orders", "customer", "product");
    List<Long> before = tables.stream().map(PlanTest::serverReads).toList();
    assertThat(
            rows(
                keyed,
                "select o.id, c.name, p.name from orders o left join customer c on c.id = o.customer"
                    + " join product p on p.id = o.product where o.id = ?",
                9))
        .containsExactly(row(9, "c10", "p3"));
    assertThat(tables.stream().map(PlanTest::serverReads).toList())
        .isEqualTo(before.stream().map(count -> count + 1).toList());
  }

  /** The partitions that the node has read from the table. */
  private static long serverReads(String table) {
    String cql =
        "select count from system_views.local_read_latency where keyspace_name = ? and table_name = ?";
    return db.cql().execute(cql, db.keyspace(), table).one().getLong(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          select n from line where order_id = 7 and n > 10 order by n desc limit 2 => 2 => by key (order_id) and a range of n backwards
          select n from line where order_id = 7 and (n, qty) > (48, 96) => 2 => a range of n
          select n from line where (order_id, n) in ((7, 1), (7, 1), (8, 1)) => 1 => by key (order_id, n)
          select id from orders where id = 1 or id = 2 => 2 => by key (id)
          select id from orders where id in (select qty from line where order_id = 7) => 50 => by key (id)
          select id from orders where customer = 3 => 12 => through the index on customer
          select o.id from customer c join orders o on o.customer = c.id where c.id = 3 => 12 => for few rows
          select l.n from line l, orders o where l.order_id = o.id and o.id = 7 => 50 => Lookup join
          select 1 from orders o left join product p on p.id = o.product join line l on l.qty = o.id where l.order_id = 7 => 50 => Lookup left join
          select * from (select id, name from customer union all select id, name from product) u where id = 1 => 2 => by key (id)
          select * from (select order_id, sum(qty) from line group by order_id) g where order_id = 7 => 1 => by key (order_id)
          select * from orders where 1 = 0 => 0 => Only if
          select * from orders limit 0 => 0 => Limit 0
          """)
  void needsNoScan(String sql, int rows, String step) throws SQLException {
    assertThat(rows(keyed, sql)).hasSize(rows);
    assertThat(rows(keyed, "explain " + sql).toString()).contains(step);
  }

  @Test
  void aListOfKeysFindsTheRowsAfterAnAbsentOne() throws SQLException {
    assertThat(column(keyed, "select id from product where id in (-2, -1, 1, 0, 2, 99, 3)"))
        .containsExactlyInAnyOrder(1, 2, 3);
    fails("23505", () -> update(keyed, "insert into product (id) values (-1), (1), (2)"));
  }

  @Test
  void aPendingRowComesOnceFromAnIndexThatIsAskedForSeveralValues() throws SQLException {
    try (Connection connection = begin(db.url())) {
      update(connection, "insert into orders (id, customer) values (-1, 3)");
      assertThat(rows(connection, "select id from orders where customer in (3, 4, 5) and id < 0"))
          .hasSize(1);
      assertThat(
              rows(
                  connection,
                  "select o.id from customer c join orders o on o.customer = c.id where c.id in (3, 4) and o.id < 0"))
          .hasSize(1);
      connection.rollback();
    }
  }

  @Test
  void aScanCanBeForbidden() {
    assertThat(
            fails("42000", () -> rows(keyed, "select id from orders where product = 1"))
                .getMessage())
        .contains("scans");
  }

  @Test
  void aCorrelatedSubqueryScansItsTableTwice() throws SQLException {
    AtomicInteger scans = new AtomicInteger();
    AccordDataSource source = new AccordDataSource();
    source.setUrl(db.url());
    source.setEventListener(
        new AccordListener() {
          @Override
          public void onScan(String table) {
            scans.addAndGet(table.endsWith("orders") ? 1 : 0);
          }
        });
    try (Connection connection = source.getConnection()) {
      assertThat(
              value(
                  connection,
                  "select count(*) from product p where exists (select 1 from orders where product = p.id)"))
          .isEqualTo(7L);
    }
    assertThat(scans).hasValue(2);
  }

  @Test
  void equalKeysAreFoundWhateverTheirBytes() throws SQLException {
    try (Connection connection = db.connect()) {
      update(connection, "insert into odd (price, tag) values (1.50, '')");
      assertThat(value(connection, "select count(*) from odd where price = 1.5")).isEqualTo(1L);
    }
  }

  @Test
  void holdsOnlyWhatTheAnswerNeeds() throws SQLException {
    try (Connection small = DriverManager.getConnection(db.url("queryMemory=100KiB"))) {
      assertThat(column(small, "select id from orders order by note desc limit 2"))
          .containsExactly(99, 98);
      assertThat(rows(small, "select product, max(note) from orders group by product")).hasSize(7);
      assertThat(rows(small, "select note, name from orders o join product p on p.id = o.product"))
          .hasSize(ORDERS);
      assertThat(
              rows(small, "select note from orders o join product p on p.name = 'p' || o.product"))
          .hasSize(ORDERS);
      for (String sql :
          List.of(
              "select note from orders order by note",
              "select distinct note from orders",
              "select note, count(*) from orders group by note",
              "select note, rank() over (order by id) from orders",
              "select 1 from orders a join orders b on a.note = b.note",
              "with recursive r (n) as (select 1 union all select n + 1 from r) select count(*) from r")) {
        assertThat(fails("54000", () -> rows(small, sql)).getMessage()).contains("queryMemory");
      }
    }
  }
}
