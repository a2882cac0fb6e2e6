package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.expr.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How two sides of a join match.
 *
 * @param leftKeys values of a left row, which must equal the right keys one for one
 * @param conditions what must hold of the joined row besides
 * @param rightColumns the places in a row that the right side fills
 */
public record JoinRule(
    List<Expr> leftKeys,
    List<Expr> rightKeys,
    List<Expr> conditions,
    BitSet rightColumns,
    boolean keepsLeft,
    boolean keepsRight) {
  @Nullable Object[] merge(@Nullable Object[] left, @Nullable Object[] right) {
    @Nullable Object[] row = left.clone();
    for (int i = rightColumns.nextSetBit(0); i >= 0; i = rightColumns.nextSetBit(i + 1)) {
      row[i] = right[i];
    }
    return row;
  }

  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < leftKeys.size(); i++) {
      parts.add(leftKeys.get(i) + " = " + rightKeys.get(i));
    }
    conditions.forEach(condition -> parts.add(condition.toString()));
    return (keepsRight ? "full join" : keepsLeft ? "left join" : "join")
        + (parts.isEmpty() ? "" : " on " + String.join(" AND ", parts));
  }
}
