package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import dev.accordjdbc.testkit.TestKeyspace;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** Reading, at one size and at a tenth of it. */
final class QuerySizes {
  private QuerySizes() {}

  static Trial literals(Stage stage) throws Exception {
    int threads = stage.arguments().threads();
    int rows = PointReads.createItems(stage, false);
    DataSource pool = stage.pool(stage.url(""), threads);
    AtomicLong serial = new AtomicLong();
    return new Trial(
        Sizes.of(
            "literals",
            threads,
            size ->
                worker -> {
                  int id = ThreadLocalRandom.current().nextInt(rows);
                  long first = serial.getAndAdd(size);
                  String sql =
                      "SELECT name FROM items WHERE id = "
                          + id
                          + " AND price NOT IN ("
                          + Sizes.list(size, i -> Long.toString(-1 - first - i))
                          + ")";
                  Trial.expect(
                      1L,
                      Scans.forEachRow(
                          pool,
                          sql,
                          row -> Trial.expect("item " + id, row.getString(1), "The name")),
                      "The number of rows");
                  return size;
                },
            100,
            10,
            1));
  }

  static Trial shapes(Stage stage) throws Exception {
    int threads = stage.arguments().threads();
    int rows = PointReads.createItems(stage, false);
    DataSource pool = stage.pool(stage.url(""), threads);
    return new Trial(
        Sizes.of(
            "shapes",
            threads,
            size -> {
              List<String> shapes =
                  IntStream.range(0, size)
                      .mapToObj(
                          i ->
                              "SELECT t.id, t.name, t.price, t.price + "
                                  + i
                                  + " AS p"
                                  + i
                                  + " FROM items t WHERE t.id = ?")
                      .toList();
              return worker ->
                  PointReads.read(
                      pool, shapes.get(ThreadLocalRandom.current().nextInt(size)), rows);
            },
            1000,
            100));
  }

  static Trial accordScan(Stage stage) throws Exception {
    DataSource pool = stage.pool(stage.url(""), 1);
    int small = stage.arguments().scaled(20_000);
    return new Trial(
        Sizes.of(
            "rows",
            1,
            size -> {
              stage
                  .table("stock" + size, "id int PRIMARY KEY, n int", true)
                  .fill("id, n", size, id -> List.of(id, 1));
              return worker -> {
                Scans.forEachRow(
                    pool,
                    "SELECT SUM(n) FROM stock" + size,
                    row -> Trial.expect(size, row.getInt(1), "The sum"));
                return size;
              };
            },
            small * 10,
            small));
  }

  static Trial join(Stage stage) throws Exception {
    DataSource pool = stage.pool(stage.url(""), 1);
    int small = stage.arguments().scaled(10_000);
    return new Trial(
        Sizes.of(
            "orders",
            1,
            size -> {
              int customers = Math.max(1, size / 10);
              stage
                  .table("customers" + size, "id int PRIMARY KEY, code int", false)
                  .fill("id, code", customers, id -> List.of(id, -id));
              stage
                  .table("orders" + size, "id int PRIMARY KEY, code int", false)
                  .fill("id, code", size, id -> List.of(id, -(id % customers)));
              String sql =
                  "SELECT o.id, c.id FROM orders"
                      + size
                      + " o JOIN customers"
                      + size
                      + " c ON c.code = o.code";
              return worker -> {
                long count =
                    Scans.forEachRow(
                        pool,
                        sql,
                        row ->
                            Trial.expect(
                                row.getInt(1) % customers, row.getInt(2), "An order's customer"));
                Trial.expect((long) size, count, "The number of rows");
                return size;
              };
            },
            small * 10,
            small));
  }

  /** Each run connects afresh, so that nothing is cached, as when a tool opens a keyspace. */
  static Trial metadata(Stage stage) throws Exception {
    int small = stage.arguments().scaled(50);
    return new Trial(
        Sizes.of(
            "tables",
            1,
            size -> {
              TestKeyspace keyspace = stage.own(stage.server().createKeyspace("metadata"));
              for (int i = 0; i < size; i++) {
                stage
                    .server()
                    .cql()
                    .execute(
                        "CREATE TABLE "
                            + keyspace.name()
                            + ".t"
                            + i
                            + " (id int PRIMARY KEY, a text, b bigint, c timestamp)");
              }
              return worker -> {
                int count = 0;
                try (Connection connection = keyspace.connect();
                    ResultSet columns =
                        connection.getMetaData().getColumns(null, keyspace.name(), "%", "%")) {
                  while (columns.next()) {
                    count++;
                  }
                }
                Trial.expect(size * 4, count, "The number of columns");
                return size;
              };
            },
            small * 10,
            small));
  }
}
