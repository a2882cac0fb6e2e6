package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first operand that is not NULL. Later ones are not evaluated. */
public record Coalesce(List<Expr> operands, DataType type) implements Expr {
  @Override
  public @Nullable Object eval(@Nullable Object[] row, Run run) {
    for (Expr operand : operands) {
      Object value = operand.eval(row, run);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  @Override
  public Expr with(List<Expr> others) {
    return new Coalesce(others, type);
  }

  @Override
  public String toString() {
    return "coalesce(" + Exprs.join(operands, ", ") + ")";
  }
}
