package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The operators + - * / and %. Overflow and division by zero are errors. */
public final class Arithmetic {
  /** The significant digits of a quotient that does not end. */
  private static final int QUOTIENT_DIGITS = 34;

  private Arithmetic() {}

  public static Operation resolve(char operator, DataType left, DataType right) {
    return resolve(operator, left, right, null);
  }

  /**
   * The same, where an operand may be a constant: a date plus an interval of whole days is a date.
   */
  public static Operation resolve(
      char operator, DataType left, DataType right, @Nullable Object constant) {
    Operation operation;
    if (left.kind().isCollection() || right.kind().isCollection()) {
      operation = CollectionArithmetic.resolve(operator, left, right);
    } else if (isNumeric(left.kind()) && isNumeric(right.kind())) {
      DataType type = numeric(Conversions.common(left, right));
      operation = new Operation(type, type, type, body(operator, type.kind()));
    } else {
      operation = TimeArithmetic.resolve(operator, left, right, constant);
    }
    if (operation == null) {
      throw Failure.TYPE_MISMATCH.because(
          "There is no operator " + left + " " + operator + " " + right + ". Use CAST.");
    }
    return operation;
  }

  public static DataType negatedType(DataType type) {
    if (type.kind() == Kind.DURATION) {
      return type;
    }
    if (!isNumeric(type.kind())) {
      throw Failure.TYPE_MISMATCH.because("A value of type " + type + " has no negative.");
    }
    return numeric(type);
  }

  public static @Nullable Object negate(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (value instanceof Double real) {
      return -real;
    }
    if (value instanceof Float real) {
      return -real;
    }
    return resolve('*', negatedType(Values.typeOf(value)), DataType.TINYINT)
        .apply(value, (byte) -1);
  }

  /**
   * Exact if it ends, and otherwise to 34 digits, but never to fewer places than an operand has.
   */
  static BigDecimal divide(BigDecimal a, BigDecimal b) {
    checkDivisor(b.signum() == 0);
    int whole = (a.precision() - a.scale()) - (b.precision() - b.scale()) + 1;
    int digits = Math.max(QUOTIENT_DIGITS, whole + Math.max(0, Math.max(a.scale(), b.scale())));
    BigDecimal quotient = a.divide(b, new MathContext(digits));
    return quotient.scale() < 0 ? quotient.setScale(0) : quotient;
  }

  static void checkDivisor(boolean zero) {
    if (zero) {
      throw Failure.DIVISION_BY_ZERO.because("Division by zero.");
    }
  }

  /** Whether it is a number, or may be read as one. */
  static boolean isNumeric(Kind kind) {
    return kind.isNumber() || kind.isText() || kind == Kind.UNKNOWN;
  }

  /** The type in which such a value is computed with. */
  static DataType numeric(DataType type) {
    if (type.kind() == Kind.COUNTER) {
      return DataType.BIGINT;
    }
    return type.kind().isNumber() ? type : DataType.DECIMAL;
  }

  private static BinaryOperator<Object> body(char operator, Kind kind) {
    return switch (kind) {
      case FLOAT ->
          (a, b) ->
              (float) finite((float) real(operator, (Float) a, (Float) b), (Float) a, (Float) b);
      case DOUBLE ->
          (a, b) -> finite(real(operator, (Double) a, (Double) b), (Double) a, (Double) b);
      case DECIMAL -> (a, b) -> decimal(operator, (Number) a, (Number) b, false);
      case VARINT -> (a, b) -> decimal(operator, (Number) a, (Number) b, true);
      case INT -> (a, b) -> Math.toIntExact(integer(operator, (Integer) a, (Integer) b));
      default -> (a, b) -> integer(operator, ((Number) a).longValue(), ((Number) b).longValue());
    };
  }

  private static long integer(char operator, long a, long b) {
    checkDivisor(b == 0 && divides(operator));
    return switch (operator) {
      case '+' -> Math.addExact(a, b);
      case '-' -> Math.subtractExact(a, b);
      case '*' -> Math.multiplyExact(a, b);
      case '/' -> b == -1 ? Math.negateExact(a) : a / b;
      default -> a % b;
    };
  }

  private static BigDecimal decimal(char operator, Number left, Number right, boolean whole) {
    BigDecimal a = Numbers.bounded(Numbers.toDecimal(left));
    BigDecimal b = Numbers.bounded(Numbers.toDecimal(right));
    checkDivisor(b.signum() == 0 && divides(operator));
    return Numbers.bounded(
        switch (operator) {
          case '+' -> a.add(b);
          case '-' -> a.subtract(b);
          case '*' -> a.multiply(b);
          case '/' -> whole ? a.divide(b, 0, RoundingMode.DOWN) : divide(a, b);
          default -> a.subtract(a.divide(b, 0, RoundingMode.DOWN).multiply(b));
        });
  }

  private static double real(char operator, double a, double b) {
    checkDivisor(b == 0 && divides(operator));
    return switch (operator) {
      case '+' -> a + b;
      case '-' -> a - b;
      case '*' -> a * b;
      case '/' -> a / b;
      default -> a % b;
    };
  }

  /** The result, unless finite operands overflowed into it. */
  static double finite(double result, double a, double b) {
    if (Double.isInfinite(result) && Double.isFinite(a) && Double.isFinite(b)) {
      throw Failure.OUT_OF_RANGE.because("The result is too large for a floating-point number.");
    }
    return result;
  }

  private static boolean divides(char operator) {
    return operator == '/' || operator == '%';
  }
}
