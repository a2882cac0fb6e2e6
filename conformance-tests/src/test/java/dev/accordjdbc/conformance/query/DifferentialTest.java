package dev.accordjdbc.conformance.query;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Generated statements give the same counts, rows and classes of error here as in the {@link
 * Reference}. Other runs are chosen with {@code -Dseed=7 -Dsteps=5000}.
 */
class DifferentialTest {
  private static final int SEED = Integer.getInteger("seed", 1);
  private static final int STEPS = Integer.getInteger("steps", 120);
  private static final List<Shape> SHAPES = Shape.generate("t", new Random(SEED));

  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private final Random random = new Random(SEED);
  private final StatementGenerator generator = new StatementGenerator(random, SHAPES);
  private Connection reference;

  @BeforeAll
  static void createTables() throws SQLException {
    try (Connection connection = db.connect()) {
      for (Shape shape : SHAPES) {
        execute(connection, shape.ddl(true).toArray(String[]::new));
      }
    }
  }

  @BeforeEach
  void fill() throws SQLException {
    reference = Reference.open();
    try (Connection connection = begin(db.url())) {
      for (Shape shape : SHAPES) {
        execute(reference, shape.ddl(false).toArray(String[]::new));
        update(connection, "delete from " + shape.name());
        for (int i = 0; i < 14; i++) {
          compare(generator.insert(shape, 2), connection);
        }
      }
      connection.commit();
    }
  }

  @AfterEach
  void closeReference() throws SQLException {
    reference.close();
  }

  @Test
  void inAutoCommitWithPushDownOnAndOff() throws SQLException {
    try (Connection pushing = db.connect();
        Connection scanning = DriverManager.getConnection(db.url("pushDown=false"))) {
      for (int i = 0; i < STEPS; i++) {
        Answer.Generated query = generator.query();
        compare(query, pushing);
        compare(query, scanning);
        compare(generator.write(), i % 4 == 0 ? scanning : pushing);
      }
      compareContents(pushing);
    }
  }

  @Test
  void inTransactionsWithSavepoints() throws SQLException {
    try (Connection ours = begin(db.url())) {
      reference.setAutoCommit(false);
      List<Savepoint[]> savepoints = new ArrayList<>();
      for (int i = 0; i < 2 * STEPS; i++) {
        compare(generator.write(), ours);
        if (i % 2 == 0) {
          compare(generator.query(), ours);
        }
        int step = random.nextInt(24);
        if (step < 3) {
          savepoints.add(new Savepoint[] {reference.setSavepoint(), ours.setSavepoint()});
        } else if (step < 5 && !savepoints.isEmpty()) {
          int kept = random.nextInt(savepoints.size());
          reference.rollback(savepoints.get(kept)[0]);
          ours.rollback(savepoints.get(kept)[1]);
          savepoints.subList(kept + 1, savepoints.size()).clear();
        } else if (step >= 21) {
          for (Connection connection : List.of(reference, ours)) {
            end(connection, step > 21);
          }
          savepoints.clear();
          compare(StatementGenerator.contents(SHAPES.get(i % SHAPES.size())), ours);
        }
      }
      ours.commit();
      compareContents(ours);
    }
  }

  private static void end(Connection connection, boolean commit) throws SQLException {
    if (commit) {
      connection.commit();
    } else {
      connection.rollback();
    }
  }

  private void compareContents(Connection ours) throws SQLException {
    for (Shape shape : SHAPES) {
      compare(StatementGenerator.contents(shape), ours);
    }
  }

  private void compare(Answer.Generated statement, Connection ours) throws SQLException {
    Answer.assertSame(statement, Answer.from(reference), Answer.from(ours));
  }
}
