package dev.accordjdbc.conformance.faults;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;

/** A payment of 1 between two fresh rows, which show afterwards how often it applied. */
final class Payment {
  /** The kinds of commit, which differ in what would happen if one were sent twice. */
  enum Shape {
    /** Server arithmetic, which would apply twice. */
    ADJUSTED,
    /** Guarded values, which would conflict with themselves. */
    READ_THEN_WRITTEN,
    /** Two tables with one key and column name, whose values go through a staging row. */
    STAGED,
    /** One statement in auto-commit. */
    AUTO_COMMIT
  }

  private static final AtomicLong NEXT_ID = new AtomicLong();

  private final CassandraExtension db;
  private final Shape shape;
  private final long payer = NEXT_ID.addAndGet(2);
  private final long payee;
  private final String payeeTable;

  /** LWT commits one partition, so there a payment has only a payer. */
  private final boolean hasPayee;

  Payment(CassandraExtension db, Shape shape) {
    this.db = db;
    this.shape = shape;
    payee = shape == Shape.STAGED ? payer : payer + 1;
    payeeTable = shape == Shape.STAGED ? "purse2" : "purse";
    hasPayee = shape != Shape.AUTO_COMMIT && db.version().hasAccord();
    store("purse", payer, 0);
    store(payeeTable, payee, 0);
  }

  /** Creates the tables, and by a first commit the driver's own. */
  static void createTables(CassandraExtension db) throws SQLException {
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "CREATE TABLE purse (id BIGINT PRIMARY KEY, n BIGINT, note TEXT)",
          "CREATE TABLE purse2 (id BIGINT PRIMARY KEY, n BIGINT, note TEXT)");
      assertThat(new Payment(db, Shape.STAGED).run(connection).label()).isEqualTo("committed");
    }
  }

  long payer() {
    return payer;
  }

  /** Runs the statements. Unless the shape is AUTO_COMMIT, the commit is left to the caller. */
  boolean write(Connection connection) throws SQLException {
    connection.setAutoCommit(shape == Shape.AUTO_COMMIT);
    add(connection, "purse", payer, -1);
    if (hasPayee) {
      add(connection, payeeTable, payee, 1);
    }
    return true;
  }

  Attempt run(Connection connection) throws SQLException {
    connection.setAutoCommit(shape == Shape.AUTO_COMMIT);
    return Attempt.of(connection, () -> write(connection));
  }

  Background start(Connection connection) {
    return new Background(() -> run(connection));
  }

  /** Changes the payee's row as another client would. */
  void disturb() {
    store(payeeTable, payee, 1_000);
  }

  /** How often the payment is in the data. Fails if only half of it is. */
  long timesApplied() {
    long paid = -stored("purse", payer);
    if (hasPayee) {
      assertThat(stored(payeeTable, payee) % 1_000).as("what the payee got").isEqualTo(paid);
    }
    return paid;
  }

  /** Asserts that the outcome is this one, and that the data agrees. */
  void assertOutcome(Attempt attempt, String label) {
    assertThat(attempt.label()).as("%s", attempt.error()).isEqualTo(label);
    assertThat(timesApplied()).as("times applied").isEqualTo(label.equals("committed") ? 1 : 0);
  }

  private void add(Connection connection, String table, long id, long amount) throws SQLException {
    if (shape == Shape.ADJUSTED || shape == Shape.AUTO_COMMIT) {
      update(connection, "UPDATE " + table + " SET n = n + ? WHERE id = ?", amount, id);
    } else {
      long old = (Long) value(connection, "SELECT n FROM " + table + " WHERE id = ?", id);
      update(
          connection,
          "UPDATE " + table + " SET n = ?, note = ? WHERE id = ?",
          old + amount,
          "by " + amount,
          id);
    }
  }

  private void store(String table, long id, long value) {
    // Plain and LWT writes to one row use different clocks.
    String condition = db.version().hasAccord() ? "" : " IF NOT EXISTS";
    db.cql()
        .execute(
            "INSERT INTO " + db.keyspace() + "." + table + " (id, n) VALUES (?, ?)" + condition,
            id,
            value);
  }

  private long stored(String table, long id) {
    String cql = "SELECT n FROM " + db.keyspace() + "." + table + " WHERE id = ?";
    Row found =
        db.cql()
            .execute(
                SimpleStatement.newInstance(cql, id).setConsistencyLevel(ConsistencyLevel.SERIAL))
            .one();
    return found.getLong(0);
  }
}
