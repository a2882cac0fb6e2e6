package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.function.Accumulator;
import dev.accordjdbc.internal.dialect.function.AggregateFunction;
import dev.accordjdbc.internal.dialect.function.Aggregates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a query.
 *
 * @param filter keeps the rows that count; empty for all
 */
public record AggregateCall(
    String name, List<Expr> arguments, boolean distinct, List<SortKey> order, List<Expr> filter) {
  /** A group's key, its array of tallies and one accumulator, roughly. */
  private static final int TALLY_BYTES = 64;

  public AggregateFunction function() {
    return Aggregates.resolve(name, arguments.stream().map(Expr::type).toList());
  }

  /** Every expression that it evaluates on a row. */
  public List<Expr> inputs() {
    return Lists.concat(Lists.concat(arguments, SortKey.values(order)), filter);
  }

  /** The same call on other {@link #inputs}. */
  public AggregateCall with(List<Expr> inputs) {
    int orderEnd = arguments.size() + order.size();
    return new AggregateCall(
        name,
        inputs.subList(0, arguments.size()),
        distinct,
        SortKey.over(order, inputs.subList(arguments.size(), orderEnd)),
        inputs.subList(orderEnd, inputs.size()));
  }

  /** The aggregate's state for one group or frame. */
  final class Tally {
    private final AggregateFunction function;
    private final Accumulator accumulator;
    private final Run.Holding holding;
    private final @Nullable Set<Object> seen = distinct ? new HashSet<>() : null;

    /** Arguments and sort keys that wait to be put in order. */
    private final @Nullable List<@Nullable Object[]> unsorted =
        order.isEmpty() ? null : new ArrayList<>();

    Tally(AggregateFunction function, Run.Holding holding) {
      this.function = function;
      this.holding = holding;
      accumulator = function.start();
      holding.add(TALLY_BYTES + accumulator.size());
    }

    void add(@Nullable Object[] row, Run run) {
      if (!Exprs.allHold(filter, row, run)) {
        return;
      }
      @Nullable Object[] values = Exprs.evalAll(arguments, row, run);
      if (seen != null) {
        if (!seen.add(RowKeys.of(values))) {
          return;
        }
        holding.add(values);
      }
      if (unsorted == null) {
        long before = accumulator.size();
        accumulator.add(values);
        holding.add(accumulator.size() - before);
      } else {
        @Nullable Object[] keyed = Arrays.copyOf(values, values.length + order.size());
        for (int i = 0; i < order.size(); i++) {
          keyed[values.length + i] = order.get(i).value().eval(row, run);
        }
        holding.add(keyed);
        unsorted.add(keyed);
      }
    }

    @Nullable Object result(Run run) {
      if (unsorted == null) {
        return accumulator.result();
      }
      unsorted.sort(SortKey.comparator(SortKey.stored(order, arguments.size()), run));
      Accumulator inOrder = function.start();
      unsorted.forEach(keyed -> inOrder.add(Arrays.copyOf(keyed, arguments.size())));
      return inOrder.result();
    }
  }
}
