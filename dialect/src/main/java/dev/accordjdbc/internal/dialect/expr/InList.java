package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** IN with a list of values or rows. */
public final class InList implements Expr {
  private final int width;

  /** The tested row, then each listed row. */
  private final List<Expr> operands;

  private final boolean fixed;
  private final boolean sameForTheStatement;

  public InList(int width, List<Expr> operands) {
    this.width = width;
    this.operands = operands;
    List<Expr> listed = operands.subList(width, operands.size());
    fixed = listed.stream().allMatch(Exprs::isFixed);
    sameForTheStatement = fixed && listed.stream().noneMatch(Exprs::isCorrelated);
  }

  public List<Expr> tested() {
    return operands.subList(0, width);
  }

  /** Whether the list does not depend on the row. */
  public boolean isFixed() {
    return fixed;
  }

  public int size() {
    return operands.size() / width - 1;
  }

  public Candidates candidates(@Nullable Object[] row, Run run) {
    return sameForTheStatement ? run.kept(this, () -> evalList(row, run)) : evalList(row, run);
  }

  private Candidates evalList(@Nullable Object[] row, Run run) {
    Candidates candidates = new Candidates();
    for (int i = width; i < operands.size(); i += width) {
      candidates.add(Exprs.evalAll(operands.subList(i, i + width), row, run));
    }
    return candidates;
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public @Nullable Boolean eval(@Nullable Object[] row, Run run) {
    return candidates(row, run).contain(Exprs.evalAll(tested(), row, run));
  }

  @Override
  public List<Expr> operands() {
    return operands;
  }

  @Override
  public Expr with(List<Expr> others) {
    return new InList(width, others);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InList that && width == that.width && operands.equals(that.operands);
  }

  @Override
  public int hashCode() {
    return operands.hashCode();
  }

  @Override
  public String toString() {
    return "(" + Exprs.join(tested(), ", ") + ") IN (list of " + size() + ")";
  }
}
