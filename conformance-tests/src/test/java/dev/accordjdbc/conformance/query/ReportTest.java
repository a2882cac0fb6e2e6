package dev.accordjdbc.conformance.query;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.jdbc.ChildJvm;
import dev.accordjdbc.testkit.CassandraExtension;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Reports over a million rows run in a small heap. It prints how long each size takes. */
@Tag("long")
class ReportTest {
  private static final int ROWS_EACH = 500;

  @RegisterExtension static CassandraExtension db = CassandraExtension.lwt();

  @Test
  void aGroupedReportStreams(@TempDir Path folder) throws Exception {
    fill("sales_100000", 100_000);
    fill("sales_1000000", 1_000_000);
    try (Connection connection = db.connect()) {
      execute(connection, "create table region (id int primary key, name text)");
      for (int id = 0; id < 100; id++) {
        update(connection, "insert into region values (?, ?)", id, "region " + id % 10);
      }
    }
    String printed =
        ChildJvm.run(
            folder,
            "-Xmx128m",
            "-XX:+ExitOnOutOfMemoryError",
            "-cp",
            System.getProperty("java.class.path"),
            Reporter.class.getName(),
            db.url());
    System.out.print(printed);
    // Region 9 has the amounts 9, 19, ... 499 of each partition: 50 rows that add up to 12,700.
    assertThat(printed)
        .contains("[region 9, 10000, 2540000]", "[region 9, 100000, 25400000]", "[1999, 499]");
  }

  private static void fill(String name, int rows) {
    String table = db.keyspace() + "." + name;
    db.cql()
        .execute(
            "CREATE TABLE "
                + table
                + " (shop int, n int, region int, amount int, PRIMARY KEY (shop, n))");
    String insert = "INSERT INTO %s (shop, n, region, amount) VALUES (:shop, %d, %d, %d);";
    var partition =
        db.cql()
            .prepare(
                IntStream.range(0, ROWS_EACH)
                    .mapToObj(n -> insert.formatted(table, n, n % 100, n))
                    .collect(joining(" ", "BEGIN UNLOGGED BATCH ", " APPLY BATCH")));
    for (int shop = 0; shop < rows / ROWS_EACH; shop++) {
      db.cql().execute(partition.bind().setInt("shop", shop));
    }
  }

  /** Runs in the small heap. */
  static final class Reporter {
    private static final String REPORT =
        "select r.name, count(*), sum(s.amount) from %s s join region r on r.id = s.region group by r.name order by 3 desc";

    private Reporter() {}

    public static void main(String[] arguments) throws SQLException {
      try (Connection connection = DriverManager.getConnection(arguments[0])) {
        for (int round = 0; round < 4; round++) {
          time(connection, REPORT.formatted("sales_100000"));
          time(connection, REPORT.formatted("sales_1000000"));
        }
        time(
            connection,
            "select shop, amount from sales_1000000 order by amount desc, shop desc limit 10");
      }
    }

    private static void time(Connection connection, String sql) throws SQLException {
      long start = System.nanoTime();
      List<Object> first = rows(connection, sql).get(0);
      System.out.println(first + " in " + (System.nanoTime() - start) / 1_000_000 + " ms");
    }
  }
}
