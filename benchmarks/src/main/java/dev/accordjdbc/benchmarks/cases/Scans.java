package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** One thread reads a whole plain table. */
final class Scans {
  private static final int ROWS = 1_000_000;
  private static final int REGIONS = 100;

  private final int rows;
  private final Map<String, Long> totals = new HashMap<>();

  /** Takes one row of a result. */
  interface RowAction {
    void accept(ResultSet row) throws SQLException;
  }

  private Scans(Stage stage) {
    rows = stage.arguments().scaled(ROWS);
    stage
        .table("sales", "id int PRIMARY KEY, region text, amount bigint", false)
        .fill("id, region, amount", rows, id -> List.of(id, region(id), (long) id));
    IntStream.range(0, rows).forEach(id -> totals.merge(region(id), (long) id, Long::sum));
  }

  static Trial scan(Stage stage) throws Exception {
    Scans sales = new Scans(stage);
    List<Contender> contenders = stage.driver(1, pool -> worker -> sales.readAll(pool));
    contenders.add(stage.ing(1, pool -> worker -> sales.readAll(pool)).withTarget(1.7));
    return new Trial(contenders);
  }

  static Trial groupBy(Stage stage) throws Exception {
    Scans sales = new Scans(stage);
    List<Contender> contenders =
        stage.driver(
            1,
            pool ->
                worker ->
                    sales.total(pool, "SELECT region, SUM(amount) FROM sales GROUP BY region"));
    contenders.add(
        stage
            .ing(1, pool -> worker -> sales.total(pool, "SELECT region, amount FROM sales"))
            .withTarget(2));
    return new Trial(contenders);
  }

  private long readAll(DataSource pool) throws SQLException {
    BitSet seen = new BitSet(rows);
    long count =
        forEachRow(
            pool,
            "SELECT id, region, amount FROM sales",
            row -> {
              int id = row.getInt(1);
              seen.set(id, row.getString(2).startsWith("region") && row.getLong(3) == id);
            });
    Trial.expect((long) rows, count, "The number of rows");
    Trial.expect(rows, seen.cardinality(), "The number of distinct, right rows");
    return rows;
  }

  /** Sums by region in Java whatever the query has not summed already. */
  private long total(DataSource pool, String sql) throws SQLException {
    Map<String, Long> found = new HashMap<>();
    forEachRow(pool, sql, row -> found.merge(row.getString(1), row.getLong(2), Long::sum));
    Trial.expect(totals, found, "The total by region");
    return rows;
  }

  /** Returns how many rows there were. */
  static long forEachRow(DataSource pool, String sql, RowAction action) throws SQLException {
    long count = 0;
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      for (; row.next(); count++) {
        action.accept(row);
      }
    }
    return count;
  }

  private static String region(int id) {
    return "region " + id % REGIONS;
  }
}
