package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One keyspace and one auto-commit connection for each test class. */
abstract class SchemaFixture {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();
  static Connection c;

  @BeforeAll
  static void connect() throws SQLException {
    c = db.connect();
  }

  @AfterAll
  static void disconnect() throws SQLException {
    c.close();
  }

  /** Connections with other settings share no session, catalog or sequence block with ours. */
  static Connection otherClient(int number) throws SQLException {
    return DriverManager.getConnection(db.url("fetchSize=" + (100 + number)));
  }

  static SQLException refused(String state, String sql) {
    return fails(state, () -> execute(c, sql));
  }

  static List<String> serverNames(String what, String from) {
    return db.cql()
        .execute(
            "SELECT " + what + " FROM system_schema." + from + " WHERE keyspace_name = ?",
            db.keyspace())
        .map(row -> row.getString(0))
        .all();
  }

  /** One thread's part in a race. */
  interface Racer {
    void run(int number) throws Exception;
  }

  /** Starts the threads together, and returns the SQLState of each, or "ok". */
  static List<String> race(int threads, Racer racer) throws Exception {
    CyclicBarrier start = new CyclicBarrier(threads);
    List<Callable<String>> tasks = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int number = i;
      tasks.add(
          () -> {
            start.await();
            try {
              racer.run(number);
              return "ok";
            } catch (SQLException e) {
              return e.getSQLState();
            }
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<String> outcomes = new ArrayList<>();
      for (Future<String> outcome : pool.invokeAll(tasks)) {
        outcomes.add(outcome.get());
      }
      return outcomes;
    } finally {
      pool.shutdownNow();
    }
  }
}
