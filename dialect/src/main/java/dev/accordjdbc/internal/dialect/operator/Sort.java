package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts in memory by columns of its rows. Under a limit it holds only the first rows. */
public record Sort(Operator input, List<SortKey> keys) implements Operator.Unary {
  @Override
  public RowCursor open(Run run, long wanted) {
    Comparator<@Nullable Object[]> order = SortKey.comparator(keys, run);
    Run.Holding holding = run.hold("Sorting");
    List<@Nullable Object[]> rows = new ArrayList<>();
    // Sorting whenever the surplus has doubled is stable, and takes n log(wanted) steps.
    long room = wanted > Integer.MAX_VALUE ? Long.MAX_VALUE : Math.max(2 * wanted, 64);
    input.forEach(
        run,
        row -> {
          holding.add(row);
          rows.add(row);
          if (rows.size() >= room) {
            rows.sort(order);
            List<@Nullable Object[]> surplus = rows.subList((int) wanted, rows.size());
            surplus.forEach(holding::remove);
            surplus.clear();
          }
        });
    rows.sort(order);
    return Cursors.closing(RowCursor.of(rows), holding::release);
  }

  @Override
  public String describe() {
    return "Sort by " + Exprs.join(keys, ", ");
  }
}
