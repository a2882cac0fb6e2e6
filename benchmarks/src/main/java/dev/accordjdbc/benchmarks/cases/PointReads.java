package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;

/** One row by its key. Both drivers run the same code. */
final class PointReads {
  private static final int ROWS = 20_000;
  private static final String SELECT = "SELECT id, name, price FROM items WHERE id = ";

  private PointReads() {}

  static Trial many(Stage stage, boolean accord) throws Exception {
    return trial(stage, accord, stage.arguments().threads(), 2);
  }

  static Trial single(Stage stage, boolean accord) throws Exception {
    return trial(stage, accord, 1, 0.95);
  }

  /** There are five times as many keys as texts that the driver keeps. */
  static Trial literal(Stage stage) throws Exception {
    int rows = createItems(stage, false);
    return compare(
        stage, stage.arguments().threads(), 0.95, pool -> worker -> readLiteral(pool, rows));
  }

  private static Trial trial(Stage stage, boolean accord, int threads, double target)
      throws Exception {
    int rows = createItems(stage, accord);
    return compare(stage, threads, target, pool -> worker -> read(pool, SELECT + "?", rows));
  }

  private static Trial compare(
      Stage stage, int threads, double target, Stage.Factory<DataSource> work) throws Exception {
    List<Contender> contenders = stage.driver(threads, work);
    contenders.add(stage.ing(threads, work).withTarget(target));
    return new Trial(contenders);
  }

  /** Returns how many there are. */
  static int createItems(Stage stage, boolean accord) {
    int rows = stage.arguments().scaled(ROWS);
    stage
        .table("items", "id int PRIMARY KEY, name text, price bigint", accord)
        .fill("id, name, price", rows, id -> List.of(id, "item " + id, id * 3L));
    return rows;
  }

  /** Reads a random item with a query whose first columns are its id, name and price. */
  static long read(DataSource pool, String sql, int rows) throws SQLException {
    int id = ThreadLocalRandom.current().nextInt(rows);
    try (Connection connection = pool.getConnection();
        PreparedStatement select = connection.prepareStatement(sql)) {
      select.setInt(1, id);
      return check(select.executeQuery(), id);
    }
  }

  private static long readLiteral(DataSource pool, int rows) throws SQLException {
    int id = ThreadLocalRandom.current().nextInt(rows);
    try (Connection connection = pool.getConnection();
        Statement select = connection.createStatement()) {
      return check(select.executeQuery(SELECT + id), id);
    }
  }

  private static long check(ResultSet row, int id) throws SQLException {
    try (row) {
      boolean right =
          row.next()
              && row.getInt(1) == id
              && row.getString(2).equals("item " + id)
              && row.getLong(3) == id * 3L;
      Trial.expect(true, right, "Whether the item is the one asked for");
    }
    return 1;
  }
}
