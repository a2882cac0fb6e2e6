package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.TableRead;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A step of a plan that yields rows. It is immutable; what a run needs lives in its cursor. */
public interface Operator {
  /** An operator that reads one other. */
  interface Unary extends Operator {
    Operator input();

    @Override
    default List<Operator> inputs() {
      return List.of(input());
    }
  }

  /**
   * Starts reading.
   *
   * @param wanted the most rows that the caller will take; more may come
   */
  RowCursor open(Run run, long wanted);

  default RowCursor open(Run run) {
    return open(run, TableRead.NO_LIMIT);
  }

  /** Hands every row to the consumer. */
  default void forEach(Run run, Consumer<@Nullable Object[]> consumer) {
    try (RowCursor rows = open(run)) {
      for (var row = rows.next(); row != null; row = rows.next()) {
        run.context().checkAlive();
        consumer.accept(row);
      }
    }
  }

  /** Its line in EXPLAIN, or empty if it has none. */
  String describe();

  default List<Operator> inputs() {
    return List.of();
  }

  default void explain(int depth, List<String> lines) {
    String line = describe();
    if (!line.isEmpty()) {
      lines.add("  ".repeat(depth) + line);
    }
    inputs().forEach(input -> input.explain(line.isEmpty() ? depth : depth + 1, lines));
  }
}
