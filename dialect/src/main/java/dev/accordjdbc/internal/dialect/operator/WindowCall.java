package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One window function of a query.
 *
 * @param call its name and arguments; an aggregate's other clauses too
 * @param countsRows whether the frame's edges count rows, or else groups of peers
 */
public record WindowCall(
    AggregateCall call,
    List<Expr> partition,
    List<SortKey> order,
    boolean countsRows,
    Edge start,
    Edge end) {
  /**
   * One end of the frame.
   *
   * @param direction -1 before the current row, 1 after it, 0 at it
   * @param distance in rows or groups
   * @param reach for RANGE with a distance, the value at the edge, computed from the row's sort key
   */
  public record Edge(int direction, @Nullable Expr distance, @Nullable Expr reach) {
    boolean isLastRow() {
      return direction > 0 && distance == null && reach == null;
    }
  }

  /** Every expression that it evaluates on a row. */
  public List<Expr> inputs() {
    return Lists.concat(Lists.concat(partition, SortKey.values(order)), call.inputs());
  }

  /** The same call on other {@link #inputs}. */
  public WindowCall with(List<Expr> inputs) {
    int orderEnd = partition.size() + order.size();
    return new WindowCall(
        call.with(inputs.subList(orderEnd, inputs.size())),
        inputs.subList(0, partition.size()),
        SortKey.over(order, inputs.subList(partition.size(), orderEnd)),
        countsRows,
        start,
        end);
  }
}
