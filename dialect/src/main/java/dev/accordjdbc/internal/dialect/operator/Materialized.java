package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are computed once for the statement, however often they are read. */
public record Materialized(String name, Operator input) implements Operator {
  @Override
  public RowCursor open(Run run, long wanted) {
    return Cursors.copies(run.kept(this, () -> gather(input, run, run.hold("WITH " + name))));
  }

  static List<@Nullable Object[]> gather(Operator input, Run run, Run.Holding holding) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    input.forEach(
        run,
        row -> {
          holding.add(row);
          rows.add(row);
        });
    return rows;
  }

  @Override
  public String describe() {
    return "Read WITH " + name;
  }
}
