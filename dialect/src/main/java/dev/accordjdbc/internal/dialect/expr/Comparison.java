package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of two values.
 *
 * @param as the type whose order applies
 */
public record Comparison(Test test, Expr left, Expr right, DataType as) implements Expr {
  /** What is asked of the two values. */
  public enum Test {
    EQUAL("="),
    UNEQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    /** Equality under which NULL equals NULL, and the answer is never NULL. */
    SAME("IS");

    private final String symbol;

    Test(String symbol) {
      this.symbol = symbol;
    }

    public static Test of(String symbol) {
      for (Test test : values()) {
        if (test.symbol.equals(symbol)) {
          return test;
        }
      }
      throw Failure.SYNTAX.because(symbol + " is not a comparison.");
    }

    public String symbol() {
      return symbol;
    }

    public boolean isLowerBound() {
      return this == GREATER || this == AT_LEAST;
    }

    public boolean isUpperBound() {
      return this == LESS || this == AT_MOST;
    }

    public boolean accepts(int order) {
      return switch (this) {
        case EQUAL, SAME -> order == 0;
        case UNEQUAL -> order != 0;
        case LESS -> order < 0;
        case AT_MOST -> order <= 0;
        case GREATER -> order > 0;
        case AT_LEAST -> order >= 0;
      };
    }

    /** The test that gives the same answer when the values change sides. */
    public Test mirrored() {
      return switch (this) {
        case LESS -> GREATER;
        case AT_MOST -> AT_LEAST;
        case GREATER -> LESS;
        case AT_LEAST -> AT_MOST;
        default -> this;
      };
    }

    /** The test that gives the other answer, for values that are not NULL. */
    public Test negated() {
      return switch (this) {
        case EQUAL, SAME -> UNEQUAL;
        case UNEQUAL -> EQUAL;
        case LESS -> AT_LEAST;
        case AT_MOST -> GREATER;
        case GREATER -> AT_MOST;
        case AT_LEAST -> LESS;
      };
    }
  }

  /** The condition as "column, test, value" if it compares a column with a fixed value. */
  public static @Nullable Comparison ofColumn(Expr condition) {
    if (!(condition instanceof Comparison comparison)) {
      return null;
    }
    Comparison turned = comparison.left instanceof ColumnRef ? comparison : comparison.mirrored();
    return turned.left instanceof ColumnRef && Exprs.isFixed(turned.right) ? turned : null;
  }

  /** The index of the column on its left. */
  public int column() {
    return ((ColumnRef) left).index();
  }

  public Comparison mirrored() {
    return new Comparison(test.mirrored(), /* left= */ right, /* right= */ left, as);
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public @Nullable Boolean eval(@Nullable Object[] row, Run run) {
    // The other side cannot change the answer, so it must not fail the statement either.
    if (test != Test.SAME && (isNull(left) || isNull(right))) {
      return null;
    }
    return answer(test, left.eval(row, run), right.eval(row, run), as);
  }

  private static boolean isNull(Expr operand) {
    return operand instanceof Constant constant && constant.value() == null;
  }

  static @Nullable Boolean answer(Test test, @Nullable Object a, @Nullable Object b, DataType as) {
    if (a == null || b == null) {
      return test == Test.SAME ? Boolean.valueOf(a == null && b == null) : null;
    }
    return test.accepts(Values.order(as).compare(a, b));
  }

  @Override
  public List<Expr> operands() {
    return List.of(left, right);
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new Comparison(test, operands.get(0), operands.get(1), as);
  }

  @Override
  public String toString() {
    return left + " " + test.symbol + " " + right;
  }
}
