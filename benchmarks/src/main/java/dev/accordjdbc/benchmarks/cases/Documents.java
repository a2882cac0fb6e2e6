package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.benchmarks.harness.BenchTable;
import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Versioned rows, shared out among the workers so that each knows its rows' versions. */
final class Documents {
  private static final int ROWS = 20_000;

  /** Replaces a document's body and advances its version, or throws. */
  interface Edit {
    void apply(int id, int version, String body) throws Exception;
  }

  private final int workers;
  private final int[] versions;
  private final Set<Integer> doubtful = ConcurrentHashMap.newKeySet();
  private final BenchTable table;

  Documents(Stage stage) {
    workers = stage.arguments().threads();
    versions = new int[workers * Math.max(1, stage.arguments().scaled(ROWS) / workers)];
    table =
        stage
            .table(
                "documents",
                "id int PRIMARY KEY, body text, version int",
                stage.server().version().hasAccord())
            .fill("id, body, version", versions.length, id -> List.of(id, body(0), 0));
  }

  Contender.Operation edits(Edit edit) {
    return worker -> {
      int id = worker + workers * ThreadLocalRandom.current().nextInt(versions.length / workers);
      if (doubtful.contains(id)) {
        return 0;
      }
      try {
        edit.apply(id, versions[id], body(versions[id] + 1));
      } catch (Exception e) {
        doubtful.add(id);
        throw e;
      }
      versions[id]++;
      return 1;
    };
  }

  /** The versioned UPDATE of plain JDBC. */
  static void update(Connection connection, int id, int version, String body) throws SQLException {
    try (PreparedStatement update =
        connection.prepareStatement(
            "UPDATE documents SET body = ?, version = ? WHERE id = ? AND version = ?")) {
      update.setString(1, body);
      update.setInt(2, version + 1);
      update.setInt(3, id);
      update.setInt(4, version);
      Trial.expect(1, update.executeUpdate(), "The update count");
    }
  }

  void check() {
    table
        .rows("id, body, version")
        .filter(row -> !doubtful.contains(row.getInt(0)))
        .forEach(
            row -> {
              int version = versions[row.getInt(0)];
              Trial.expect(version, row.getInt(2), "A version");
              Trial.expect(body(version), row.getString(1), "A body");
            });
  }

  private static String body(int version) {
    return "The text of revision " + version;
  }
}
