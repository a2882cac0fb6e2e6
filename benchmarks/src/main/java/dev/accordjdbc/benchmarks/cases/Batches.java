package dev.accordjdbc.benchmarks.cases;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.accordjdbc.benchmarks.harness.BenchTable;
import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** New rows, a batch at a time, each in a partition of its own. */
final class Batches {
  /** Keeps all threads' rows within the 1,024 requests that ING's wrapper can have in flight. */
  private static final int ROWS_IN_FLIGHT = 1000;

  private static final String INTO = " INTO events (id, payload) VALUES (?, ?)";

  private final BenchTable table;
  private final int threads;
  private final int size;
  private final AtomicInteger nextId = new AtomicInteger();
  private final Queue<Integer> acknowledged = new ConcurrentLinkedQueue<>();

  /** Writes the batch whose ids start here. */
  private interface Batch {
    void write(int firstId) throws SQLException;
  }

  private Batches(Stage stage, boolean accord) {
    table = stage.table("events", "id int PRIMARY KEY, payload text", accord);
    threads = stage.arguments().threads();
    size = Math.max(1, ROWS_IN_FLIGHT / threads);
  }

  static Trial blind(Stage stage) throws Exception {
    Batches events = new Batches(stage, false);
    List<Contender> contenders =
        stage.driver(events.threads, pool -> events.jdbc(pool, "UPSERT" + INTO));
    contenders.add(
        stage.ing(events.threads, pool -> events.jdbc(pool, "INSERT" + INTO)).withTarget(1.5));
    return new Trial(contenders, events::check);
  }

  static Trial literal(Stage stage) throws Exception {
    Batches events = new Batches(stage, false);
    List<Contender> contenders = stage.driver(events.threads, pool -> events.texts(pool, "UPSERT"));
    contenders.add(stage.ing(events.threads, pool -> events.texts(pool, "INSERT")));
    return new Trial(contenders, events::check);
  }

  static Trial checked(Stage stage) throws Exception {
    Batches events = new Batches(stage, true);
    List<Contender> contenders =
        stage.driver(events.threads, pool -> events.jdbc(pool, "INSERT" + INTO));
    contenders.add(
        new Contender(
                "hand-written IF NOT EXISTS",
                events.threads,
                events.concurrent(stage.handWritten()))
            .withTarget(2));
    return new Trial(contenders, events::check);
  }

  private Contender.Operation jdbc(DataSource pool, String sql) {
    return counted(
        firstId -> {
          try (Connection connection = pool.getConnection();
              PreparedStatement insert = connection.prepareStatement(sql)) {
            for (int id = firstId; id < firstId + size; id++) {
              insert.setInt(1, id);
              insert.setString(2, payload(id));
              insert.addBatch();
            }
            insert.executeBatch();
          }
        });
  }

  private Contender.Operation texts(DataSource pool, String verb) {
    return counted(
        firstId -> {
          try (Connection connection = pool.getConnection();
              Statement batch = connection.createStatement()) {
            for (int id = firstId; id < firstId + size; id++) {
              batch.addBatch(
                  verb + " INTO events (id, payload) VALUES (" + id + ", '" + payload(id) + "')");
            }
            batch.executeBatch();
          }
        });
  }

  private Contender.Operation concurrent(CqlSession session) {
    var insert = session.prepare("INSERT" + INTO + " IF NOT EXISTS");
    return counted(
        firstId ->
            IntStream.range(firstId, firstId + size)
                .mapToObj(
                    id -> session.executeAsync(insert.bind(id, payload(id))).toCompletableFuture())
                .toList()
                .forEach(reply -> Trial.expect(true, reply.join().wasApplied(), "[applied]")));
  }

  private Contender.Operation counted(Batch batch) {
    return worker -> {
      int firstId = nextId.getAndAdd(size);
      batch.write(firstId);
      acknowledged.add(firstId);
      return size;
    };
  }

  private void check() {
    BitSet missing = new BitSet();
    acknowledged.forEach(firstId -> missing.set(firstId, firstId + size));
    table
        .rows("id, payload")
        .filter(row -> payload(row.getInt(0)).equals(row.getString(1)))
        .forEach(row -> missing.clear(row.getInt(0)));
    Trial.expect(0, missing.cardinality(), "The number of acknowledged rows that are missing");
  }

  private static String payload(int id) {
    return "The payload of event " + id;
  }
}
