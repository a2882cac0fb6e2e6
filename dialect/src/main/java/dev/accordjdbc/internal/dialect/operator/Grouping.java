package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.function.AggregateFunction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY. It holds one entry for each group, whose row has the aggregates and then the keys.
 * Without keys there is one group, even of no rows.
 *
 * <p>With grouping sets a row joins one group of each. The first key is then the number of the set,
 * and the keys that the set omits are NULL.
 */
public final class Grouping implements Operator.Unary {
  private final Operator input;
  private final List<Expr> keys;
  private final List<BitSet> omitted;
  private final List<AggregateCall> calls;
  private final List<AggregateFunction> functions;

  public Grouping(
      Operator input, List<Expr> keys, List<BitSet> omitted, List<AggregateCall> calls) {
    this.omitted = omitted;
    this.input = input;
    this.keys = keys;
    this.calls = calls;
    functions = calls.stream().map(AggregateCall::function).toList();
  }

  @Override
  public Operator input() {
    return input;
  }

  private final class Group {
    final @Nullable Object[] key;
    final AggregateCall.Tally[] tallies = new AggregateCall.Tally[calls.size()];

    Group(@Nullable Object[] key, Run.Holding holding) {
      this.key = key;
      holding.add(key);
      Arrays.setAll(tallies, i -> calls.get(i).new Tally(functions.get(i), holding));
    }

    void add(@Nullable Object[] row, Run run) {
      for (AggregateCall.Tally tally : tallies) {
        tally.add(row, run);
      }
    }

    @Nullable Object[] row(Run run) {
      @Nullable Object[] row = new Object[tallies.length + key.length];
      for (int i = 0; i < tallies.length; i++) {
        row[i] = tallies[i].result(run);
      }
      System.arraycopy(key, 0, row, tallies.length, key.length);
      return row;
    }
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    Run.Holding holding = run.hold("Grouping");
    Map<Object, Group> groups = new LinkedHashMap<>();
    Group only = keys.isEmpty() ? new Group(Expr.NO_ROW, holding) : null;
    Function<@Nullable Object[], Group> groupOf =
        key -> groups.computeIfAbsent(RowKeys.of(key), unused -> new Group(key, holding));
    input.forEach(
        run,
        row -> {
          if (only != null) {
            only.add(row, run);
          } else if (omitted.isEmpty()) {
            groupOf.apply(Exprs.evalAll(keys, row, run)).add(row, run);
          } else {
            @Nullable Object[] key = Exprs.evalAll(keys, row, run);
            for (int set = 0; set < omitted.size(); set++) {
              groupOf.apply(keyIn(set, key)).add(row, run);
            }
          }
        });
    for (int set = 0; set < omitted.size(); set++) {
      if (omitted.get(set).cardinality() == keys.size() - 1) {
        @Nullable Object[] total = keyIn(set, new Object[keys.size()]);
        groups.computeIfAbsent(RowKeys.of(total), unused -> new Group(total, holding));
      }
    }
    Iterator<Group> remaining = (only != null ? List.of(only) : groups.values()).iterator();
    return Cursors.closing(
        () -> remaining.hasNext() ? remaining.next().row(run) : null, holding::release);
  }

  private @Nullable Object[] keyIn(int set, @Nullable Object[] whole) {
    @Nullable Object[] key = whole.clone();
    key[0] = set;
    omitted.get(set).stream().forEach(i -> key[i] = null);
    return key;
  }

  @Override
  public String describe() {
    return keys.isEmpty() ? "Aggregate" : "Group by " + Exprs.join(keys, ", ");
  }
}
