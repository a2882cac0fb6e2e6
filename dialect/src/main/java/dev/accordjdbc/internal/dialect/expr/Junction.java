package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AND or OR in three-valued logic. It stops at the first operand that decides it. */
public record Junction(boolean and, List<Expr> operands) implements Expr {
  /** Joins the conditions, taking in those that are joined in the same way. */
  public static Expr of(boolean and, List<Expr> conditions) {
    List<Expr> flat = new ArrayList<>();
    for (Expr condition : conditions) {
      flat.addAll(
          condition instanceof Junction inner && inner.and == and
              ? inner.operands
              : List.of(condition));
    }
    return flat.size() == 1 ? flat.get(0) : new Junction(and, List.copyOf(flat));
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public @Nullable Boolean eval(@Nullable Object[] row, Run run) {
    Boolean result = and;
    for (int i = 0; i < operands.size(); i++) {
      Boolean value = (Boolean) operands.get(i).eval(row, run);
      if (value == null) {
        result = null;
      } else if (value != and) {
        return value;
      }
    }
    return result;
  }

  @Override
  public Expr with(List<Expr> others) {
    return new Junction(and, others);
  }

  @Override
  public String toString() {
    return "(" + Exprs.join(operands, and ? " AND " : " OR ") + ")";
  }
}
