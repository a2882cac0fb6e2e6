package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.time.DateTimeException;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** An arithmetic operator, chosen for the types of its operands. */
public final class Operation {
  private final DataType leftType;
  private final DataType rightType;
  private final DataType resultType;
  private final BinaryOperator<Object> body;

  Operation(
      DataType leftType, DataType rightType, DataType resultType, BinaryOperator<Object> body) {
    this.leftType = leftType;
    this.rightType = rightType;
    this.resultType = resultType;
    this.body = body;
  }

  public DataType leftType() {
    return leftType;
  }

  public DataType rightType() {
    return rightType;
  }

  public DataType resultType() {
    return resultType;
  }

  /** The result, exactly of its type. */
  public @Nullable Object apply(@Nullable Object left, @Nullable Object right) {
    Object a = Conversions.lossless(left, leftType);
    Object b = Conversions.lossless(right, rightType);
    if (resultType.isMultiCell()) {
      // Such a collection is NULL when it is empty, and adding to it must still work.
      a = a == null ? CollectionArithmetic.empty(leftType) : a;
      b = b == null ? CollectionArithmetic.empty(rightType) : b;
    }
    if (a == null || b == null) {
      return null;
    }
    try {
      return Conversions.convert(body.apply(a, b), resultType);
    } catch (ArithmeticException | DateTimeException e) {
      throw overflow(resultType, e);
    }
  }

  Operation swapped() {
    return new Operation(rightType, leftType, resultType, (a, b) -> body.apply(b, a));
  }

  static DbException overflow(DataType type, @Nullable Throwable cause) {
    Failure failure = type.kind().isNumber() ? Failure.OUT_OF_RANGE : Failure.DATETIME_OVERFLOW;
    return failure.because("The result is out of range for " + type + ".", cause);
  }
}
