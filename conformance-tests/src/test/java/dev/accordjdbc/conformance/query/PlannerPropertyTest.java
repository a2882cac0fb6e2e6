package dev.accordjdbc.conformance.query;

import static dev.accordjdbc.conformance.Sql.execute;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plans give the {@link Reference}'s answers on many schemas. More are tried with {@code
 * -Dseeds=1000}.
 */
class PlannerPropertyTest {
  static IntStream seeds() {
    int first = Integer.getInteger("firstSeed", 0);
    return IntStream.range(first, first + Integer.getInteger("seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheReference(int seed) throws SQLException {
    Random random = new Random(seed);
    List<Shape> shapes = Shape.generate("t", random);
    StatementGenerator generator = new StatementGenerator(random, shapes);
    ListedTables tables = new ListedTables(shapes);
    try (Connection connection = Reference.open()) {
      Answer.Source reference = Answer.from(connection);
      for (Shape shape : shapes) {
        execute(connection, shape.ddl(false).toArray(String[]::new));
        for (int i = random.nextInt(25); i > 0; i--) {
          Answer.assertSame(generator.insert(shape, 2), reference, tables.source(true));
        }
      }
      for (int i = 0; i < 250; i++) {
        Answer.assertSame(
            i % 4 == 0 ? generator.write() : generator.query(),
            reference,
            tables.source(i % 5 != 0));
      }
      for (Shape shape : shapes) {
        Answer.assertSame(StatementGenerator.contents(shape), reference, tables.source(true));
      }
    }
  }
}
