package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** BETWEEN of a value that must be computed only once. */
public record Between(Expr value, Expr low, Expr high, DataType as) implements Expr {
  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public @Nullable Boolean eval(@Nullable Object[] row, Run run) {
    Object tested = value.eval(row, run);
    Boolean above = Comparison.answer(Comparison.Test.AT_LEAST, tested, low.eval(row, run), as);
    if (Boolean.FALSE.equals(above)) {
      return false;
    }
    Boolean below = Comparison.answer(Comparison.Test.AT_MOST, tested, high.eval(row, run), as);
    return Boolean.TRUE.equals(below) ? above : below;
  }

  @Override
  public List<Expr> operands() {
    return List.of(value, low, high);
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new Between(operands.get(0), operands.get(1), operands.get(2), as);
  }

  @Override
  public String toString() {
    return value + " BETWEEN " + low + " AND " + high;
  }
}
