package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** WITH RECURSIVE: runs the step on the rows that the last round added, until it adds none. */
public record Recursion(Operator start, Operator step, LastRound lastRound, boolean all)
    implements Operator {
  /** What the step reads under the query's own name. */
  public static final class LastRound implements Operator {
    private List<@Nullable Object[]> rows(Run run) {
      return run.kept(this, ArrayList::new);
    }

    @Override
    public RowCursor open(Run run, long wanted) {
      return Cursors.copies(rows(run));
    }

    @Override
    public String describe() {
      return "Rows of the last round";
    }
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    Run.Holding holding = run.hold("WITH RECURSIVE");
    List<@Nullable Object[]> rows = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    Consumer<@Nullable Object[]> add =
        row -> {
          if (all || seen.add(RowKeys.of(row))) {
            holding.add(row);
            rows.add(row);
          }
        };
    start.forEach(run, add);
    for (int done = 0; done < rows.size(); ) {
      lastRound.rows(run).clear();
      lastRound.rows(run).addAll(rows.subList(done, rows.size()));
      done = rows.size();
      step.forEach(run, add);
    }
    holding.release();
    return RowCursor.of(rows);
  }

  @Override
  public String describe() {
    return "Recursion";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(start, step);
  }
}
