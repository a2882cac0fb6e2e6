package dev.accordjdbc.internal.dialect.operator;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.function.AggregateFunction;
import dev.accordjdbc.internal.dialect.function.Aggregates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds all rows and appends to each the results of the window functions, the first one last. */
public record Windowing(Operator input, List<WindowCall> calls) implements Operator.Unary {
  @Override
  public RowCursor open(Run run, long wanted) {
    Run.Holding holding = run.hold("A window function");
    List<@Nullable Object[]> rows = Materialized.gather(input, run, holding);
    rows.replaceAll(row -> Arrays.copyOf(row, row.length + calls.size()));
    for (int i = 0; i < calls.size(); i++) {
      compute(calls.get(i), i, rows, run, holding);
    }
    return Cursors.closing(RowCursor.of(rows), holding::release);
  }

  private static void compute(
      WindowCall call, int index, List<@Nullable Object[]> rows, Run run, Run.Holding holding) {
    Map<Object, List<@Nullable Object[]>> partitions = new LinkedHashMap<>();
    for (@Nullable Object[] row : rows) {
      Object key = RowKeys.of(Exprs.evalAll(call.partition(), row, run));
      partitions.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(row);
    }
    AggregateFunction aggregate =
        Aggregates.isAggregate(call.call().name()) ? call.call().function() : null;
    for (List<@Nullable Object[]> members : partitions.values()) {
      WindowPartition partition = new WindowPartition(call, members, run);
      @Nullable Object[] results =
          aggregate == null ? partition.positional() : partition.aggregated(aggregate);
      holding.add(results);
      for (int i = 0; i < results.length; i++) {
        @Nullable Object[] row = partition.row(i);
        row[row.length - 1 - index] = results[i];
      }
    }
  }

  @Override
  public String describe() {
    return "Window " + calls.stream().map(window -> window.call().name()).collect(joining(", "));
  }
}
