package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * CASE. Only the result that is chosen is evaluated.
 *
 * @param subject what each WHEN is compared with; TRUE in a CASE that has none
 */
public record Choice(
    Expr subject, List<Expr> whens, List<Expr> thens, Expr otherwise, DataType type)
    implements Expr {
  @Override
  public @Nullable Object eval(@Nullable Object[] row, Run run) {
    Object value = subject.eval(row, run);
    for (int i = 0; value != null && i < whens.size(); i++) {
      Object candidate = whens.get(i).eval(row, run);
      if (candidate != null && Values.compare(value, candidate) == 0) {
        return thens.get(i).eval(row, run);
      }
    }
    return otherwise.eval(row, run);
  }

  @Override
  public List<Expr> operands() {
    return Lists.concat(List.of(subject, otherwise), Lists.concat(whens, thens));
  }

  @Override
  public Expr with(List<Expr> operands) {
    int firstThen = 2 + whens.size();
    return new Choice(
        operands.get(0),
        operands.subList(2, firstThen),
        operands.subList(firstThen, operands.size()),
        operands.get(1),
        type);
  }

  @Override
  public String toString() {
    return "CASE ... END";
  }
}
