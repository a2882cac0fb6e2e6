package dev.accordjdbc.benchmarks.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.accordjdbc.Transactions;
import dev.accordjdbc.benchmarks.harness.BenchTable;
import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** Writing on one thread, at one size and at a tenth of it. */
final class WriteSizes {
  private WriteSizes() {}

  static Trial columns(Stage stage) throws Exception {
    DataSource pool = stage.pool(stage.url(""), 1);
    return new Trial(
        Sizes.of(
            "columns",
            1,
            size -> {
              String table = "wide" + size;
              stage.table(
                  table, "id int PRIMARY KEY, " + Sizes.list(size, i -> "c" + i + " text"), true);
              Contender.Operation row =
                  roundTrips(
                      pool, table, IntStream.range(0, size).mapToObj(i -> "value " + i).toList());
              return worker -> row.run(worker) * size;
            },
            200,
            20));
  }

  static Trial values(Stage stage) throws Exception {
    DataSource pool = stage.pool(stage.url(""), 1);
    return new Trial(
        Sizes.of(
            "KB",
            1,
            size -> {
              String table = "large" + size;
              stage.table(table, "id int PRIMARY KEY, c0 text", true);
              Contender.Operation row = roundTrips(pool, table, List.of("x".repeat(size * 1000)));
              return worker -> row.run(worker) * size;
            },
            1000,
            100));
  }

  /** Inserts a row with these values in columns c0, c1 and so on, and reads it back. */
  private static Contender.Operation roundTrips(
      DataSource pool, String table, List<String> values) {
    String columns = Sizes.list(values.size(), i -> "c" + i);
    String insertSql =
        "INSERT INTO "
            + table
            + " (id, "
            + columns
            + ") VALUES (?, "
            + Sizes.list(values.size(), i -> "?")
            + ")";
    String selectSql = "SELECT " + columns + " FROM " + table + " WHERE id = ?";
    AtomicInteger ids = new AtomicInteger();
    return worker -> {
      int id = ids.incrementAndGet();
      try (Connection connection = pool.getConnection();
          PreparedStatement insert = connection.prepareStatement(insertSql);
          PreparedStatement select = connection.prepareStatement(selectSql)) {
        insert.setInt(1, id);
        for (int i = 0; i < values.size(); i++) {
          insert.setString(i + 2, values.get(i));
        }
        insert.executeUpdate();
        select.setInt(1, id);
        try (ResultSet row = select.executeQuery()) {
          Trial.expect(true, row.next(), "Whether the row exists");
          for (int i = 0; i < values.size(); i++) {
            Trial.expect(
                true,
                values.get(i).equals(row.getString(i + 1)),
                "Whether a value came back whole");
          }
        }
      }
      return 1;
    };
  }

  /** The largest size leaves room under maxTransactionRows for the driver's own rows. */
  static Trial transaction(Stage stage) throws Exception {
    int most = 1990;
    DataSource pool = stage.pool(stage.url(""), 1);
    BenchTable table =
        stage
            .table("tallies", "id int PRIMARY KEY, n int", true)
            .fill("id, n", most, id -> List.of(id, 0));
    int[] tallies = new int[most];
    List<Contender> contenders =
        Sizes.of(
            "rows",
            1,
            size ->
                worker -> {
                  Transactions.on(pool).run(connection -> increment(connection, size));
                  IntStream.range(0, size).forEach(id -> tallies[id]++);
                  return size;
                },
            most,
            200,
            20,
            1);
    return new Trial(
        contenders,
        () ->
            table
                .rows("id, n")
                .forEach(row -> Trial.expect(tallies[row.getInt(0)], row.getInt(1), "A tally")));
  }

  private static void increment(Connection connection, int rows) throws SQLException {
    try (PreparedStatement select =
            connection.prepareStatement("SELECT n FROM tallies WHERE id = ?");
        PreparedStatement update =
            connection.prepareStatement("UPDATE tallies SET n = ? WHERE id = ?")) {
      for (int id = 0; id < rows; id++) {
        select.setInt(1, id);
        try (ResultSet row = select.executeQuery()) {
          Trial.expect(true, row.next(), "Whether the row exists");
          update.setInt(1, row.getInt(1) + 1);
        }
        update.setInt(2, id);
        update.executeUpdate();
      }
    }
  }

  static Trial copy(Stage stage) throws Exception {
    Path folder = Files.createTempDirectory("accord-jdbc-copy");
    stage.own(() -> Files.delete(folder));
    DataSource pool =
        stage.pool(
            stage.url(
                "copyDirectory=" + URLEncoder.encode(folder.toString(), UTF_8).replace("+", "%20")),
            1);
    int small = stage.arguments().scaled(10_000);
    return new Trial(
        Sizes.of(
            "rows",
            1,
            size -> {
              String table = "copied" + size;
              stage.table(table, "id int PRIMARY KEY, name text", false);
              Path file =
                  Files.write(
                      folder.resolve(table + ".csv"),
                      IntStream.range(0, size).mapToObj(id -> id + ",name " + id).toList());
              stage.own(() -> Files.delete(file));
              return worker -> {
                try (Connection connection = pool.getConnection();
                    Statement statement = connection.createStatement()) {
                  for (String direction : List.of("FROM", "TO")) {
                    int count =
                        statement.executeUpdate(
                            "COPY "
                                + table
                                + " (id, name) "
                                + direction
                                + " '"
                                + table
                                + ".csv' WITH OVERWRITE = true");
                    Trial.expect(size, count, "The number of rows");
                  }
                }
                return size;
              };
            },
            small * 10,
            small));
  }
}
