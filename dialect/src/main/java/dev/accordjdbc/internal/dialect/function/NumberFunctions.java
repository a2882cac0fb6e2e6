package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BIGINT;
import static dev.accordjdbc.internal.dialect.type.DataType.DECIMAL;
import static dev.accordjdbc.internal.dialect.type.DataType.DOUBLE;
import static dev.accordjdbc.internal.dialect.type.DataType.INT;
import static dev.accordjdbc.internal.dialect.type.DataType.SMALLINT;
import static dev.accordjdbc.internal.dialect.type.DataType.TINYINT;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.function.ScalarFunction.Body;
import dev.accordjdbc.internal.dialect.function.ScalarFunction.Trait;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;

/** Functions of numbers. */
final class NumberFunctions {
  private NumberFunctions() {}

  static void addTo(Library library) {
    addExact(library);
    addBitwise(library);
    addReal(library);
    library
        .define("rand random")
        .returns(
            DOUBLE,
            a -> a.context().generate(() -> ThreadLocalRandom.current().nextDouble()),
            Trait.VARIES);
  }

  private static void addExact(Library library) {
    sameType(
        library,
        "abs",
        1,
        a ->
            a.get(0) instanceof Float || a.get(0) instanceof Double
                ? (Object) Math.abs(Numbers.toDouble((Number) a.get(0)))
                : Values.compare(a.get(0), 0) < 0 ? Arithmetic.negate(a.get(0)) : a.get(0));
    sameType(library, "ceil ceiling", 1, a -> round(a, RoundingMode.CEILING));
    sameType(library, "floor", 1, a -> round(a, RoundingMode.FLOOR));
    sameType(library, "round", 2, a -> round(a, RoundingMode.HALF_UP));
    sameType(library, "trunc truncate", 2, a -> round(a, RoundingMode.DOWN));
    library.add(
        "sign",
        call ->
            call.count() != 1
                ? null
                : new ScalarFunction(
                    List.of(Arithmetic.numeric(call.type(0))),
                    INT,
                    a -> Integer.signum(Values.compare(a.get(0), 0))));
    library.add(
        "mod",
        call -> {
          if (call.count() != 2) {
            return null;
          }
          Operation mod = Arithmetic.resolve('%', call.type(0), call.type(1));
          return new ScalarFunction(
              List.of(mod.leftType(), mod.rightType()),
              mod.resultType(),
              a -> mod.apply(a.get(0), a.get(1)));
        });
    library
        .define("div", DECIMAL, DECIMAL)
        .returns(
            DECIMAL,
            a -> {
              Arithmetic.checkDivisor(a.decimal(1).signum() == 0);
              return Numbers.bounded(a.decimal(0).divide(a.decimal(1), 0, RoundingMode.DOWN));
            });
  }

  /** A function whose result has the type of its first argument; any second one is an int. */
  private static void sameType(Library library, String names, int most, Body body) {
    library.add(
        names,
        call -> {
          if (call.count() < 1 || call.count() > most) {
            return null;
          }
          DataType type = Arithmetic.numeric(call.type(0));
          return new ScalarFunction(List.of(type, INT).subList(0, call.count()), type, body);
        });
  }

  private static Object round(Arguments a, RoundingMode mode) {
    Number value = (Number) a.get(0);
    int places = Math.max(-Numbers.MAX_DIGITS, Math.min(Numbers.MAX_DIGITS, a.integer(1, 0)));
    if (!Numbers.isFinite(value) || (Numbers.fitsLong(value) && places >= 0)) {
      return value;
    }
    return a.decimal(0).setScale(places, mode).setScale(Math.max(places, 0));
  }

  private static void addBitwise(Library library) {
    bitwise(library, "bitand", (a, b) -> a & b);
    bitwise(library, "bitor", (a, b) -> a | b);
    bitwise(library, "bitxor", (a, b) -> a ^ b);
    bitwise(
        library, "lshift", (a, b) -> BigInteger.valueOf(a).shiftLeft(distance(b)).longValueExact());
    bitwise(library, "rshift", (a, b) -> a >> distance(b));
    library.add(
        "bitnot",
        call ->
            call.count() != 1
                ? null
                : new ScalarFunction(List.of(BIGINT), bitsType(call), a -> ~a.whole(0)));
  }

  private static void bitwise(Library library, String names, LongBinaryOperator operator) {
    library.add(
        names,
        call ->
            call.count() != 2
                ? null
                : new ScalarFunction(
                    List.of(BIGINT, BIGINT),
                    bitsType(call),
                    a -> operator.applyAsLong(a.whole(0), a.whole(1))));
  }

  static DataType bitsType(Library.CallSite call) {
    Set<DataType> small = Set.of(TINYINT, SMALLINT, INT);
    return small.containsAll(call.types()) ? INT : BIGINT;
  }

  private static int distance(long bits) {
    if (bits < 0 || bits >= Long.SIZE) {
      throw Failure.INVALID_ARGUMENT.because("A shift must be of 0 to 63 bits, not " + bits + ".");
    }
    return (int) bits;
  }

  /** StrictMath, so that every client computes the same value. */
  private static void addReal(Library library) {
    library.define("pi").returns(DOUBLE, a -> Math.PI);
    real(library, "sqrt", StrictMath::sqrt);
    real(library, "cbrt", StrictMath::cbrt);
    real(library, "exp", StrictMath::exp);
    real(library, "ln", NumberFunctions::ln);
    real(library, "log log10", x -> x == 0 ? Double.NaN : StrictMath.log10(x));
    real(library, "sin", StrictMath::sin);
    real(library, "cos", StrictMath::cos);
    real(library, "tan", StrictMath::tan);
    real(library, "cot", x -> 1 / StrictMath.tan(x));
    real(library, "asin", StrictMath::asin);
    real(library, "acos", StrictMath::acos);
    real(library, "atan", StrictMath::atan);
    real(library, "sinh", StrictMath::sinh);
    real(library, "cosh", StrictMath::cosh);
    real(library, "tanh", StrictMath::tanh);
    real(library, "degrees", StrictMath::toDegrees);
    real(library, "radians", StrictMath::toRadians);
    real2(library, "atan2", StrictMath::atan2);
    real2(library, "power pow", StrictMath::pow);
    real2(library, "log", NumberFunctions::log);
    library
        .define("width_bucket", DECIMAL, DECIMAL, DECIMAL, INT)
        .returns(INT, NumberFunctions::bucket);
  }

  /** Exact for a whole power, which a quotient of logarithms can miss: 1000 to the base 10. */
  private static double log(double base, double x) {
    double quotient = base == 1 ? Double.NaN : ln(x) / ln(base);
    return StrictMath.pow(base, Math.rint(quotient)) == x ? Math.rint(quotient) : quotient;
  }

  private static double ln(double x) {
    return x == 0 ? Double.NaN : StrictMath.log(x);
  }

  private static void real(Library library, String names, DoubleUnaryOperator function) {
    library
        .define(names, DOUBLE)
        .returns(DOUBLE, a -> defined(names, function.applyAsDouble(a.real(0)), a.real(0), 0));
  }

  private static void real2(Library library, String names, DoubleBinaryOperator function) {
    library
        .define(names, DOUBLE, DOUBLE)
        .returns(
            DOUBLE,
            a ->
                defined(names, function.applyAsDouble(a.real(0), a.real(1)), a.real(0), a.real(1)));
  }

  private static double defined(String names, double result, double first, double second) {
    if (Double.isNaN(result) && !Double.isNaN(first) && !Double.isNaN(second)) {
      throw Failure.INVALID_ARGUMENT.because(
          names.split(" ", -1)[0] + " is not defined for " + first + ".");
    }
    return Arithmetic.finite(result, first, second);
  }

  private static BigDecimal bucket(Arguments a) {
    BigDecimal range = a.decimal(2).subtract(a.decimal(1));
    if (range.signum() == 0 || a.integer(3) < 1) {
      throw Failure.INVALID_ARGUMENT.because(
          "width_bucket needs two different bounds and at least one bucket.");
    }
    BigDecimal buckets = a.decimal(3);
    BigDecimal below =
        a.decimal(0).subtract(a.decimal(1)).multiply(buckets).divide(range, 0, RoundingMode.FLOOR);
    return below.min(buckets).add(BigDecimal.ONE).max(BigDecimal.ZERO);
  }
}
