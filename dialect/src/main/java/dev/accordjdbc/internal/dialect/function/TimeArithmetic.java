package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.DATE;
import static dev.accordjdbc.internal.dialect.type.DataType.DECIMAL;
import static dev.accordjdbc.internal.dialect.type.DataType.DURATION;
import static dev.accordjdbc.internal.dialect.type.DataType.INT;
import static dev.accordjdbc.internal.dialect.type.DataType.TIME;
import static dev.accordjdbc.internal.dialect.type.DataType.TIMESTAMP;

import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Interval;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.Temporals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, times, timestamps and intervals. */
final class TimeArithmetic {
  private TimeArithmetic() {}

  static @Nullable Operation resolve(
      char operator, DataType left, DataType right, @Nullable Object constant) {
    Operation operation = ordered(operator, left.kind(), right.kind(), constant);
    if (operation == null && (operator == '+' || operator == '*')) {
      Operation reversed = ordered(operator, right.kind(), left.kind(), constant);
      return reversed == null ? null : reversed.swapped();
    }
    return operation;
  }

  private static @Nullable Operation ordered(
      char operator, Kind left, Kind right, @Nullable Object constant) {
    if (operator == '*' || operator == '/') {
      return left == Kind.DURATION && Arithmetic.isNumeric(right)
          ? new Operation(
              DURATION,
              DECIMAL,
              DURATION,
              (a, b) -> scale((Interval) a, (BigDecimal) b, operator == '/'))
          : null;
    }
    if (operator == '%') {
      return null;
    }
    int sign = operator == '+' ? 1 : -1;
    if (left == Kind.DATE && (right.isInteger() || right == Kind.UNKNOWN)) {
      return new Operation(
          DATE, INT, DATE, (a, b) -> ((LocalDate) a).plusDays((long) sign * (Integer) b));
    }
    if (left == Kind.DATE && right == Kind.TIME && sign > 0) {
      return new Operation(
          DATE,
          TIME,
          TIMESTAMP,
          (a, b) -> Temporals.timestamp(((LocalDate) a).atTime((LocalTime) b)));
    }
    if (right == Kind.DURATION || right == Kind.UNKNOWN || (right.isText() && sign > 0)) {
      return shift(left == Kind.UNKNOWN && sign < 0 ? Kind.TIMESTAMP : left, sign, constant);
    }
    return sign < 0
        ? difference(
            left == Kind.UNKNOWN || left.isText() ? right : left, right.isText() ? left : right)
        : null;
  }

  private static @Nullable Operation shift(Kind left, int sign, @Nullable Object constant) {
    return switch (left) {
      case DATE, TIMESTAMP -> {
        boolean date =
            left == Kind.DATE
                && constant instanceof Interval interval
                && interval.nanoseconds() == 0;
        yield new Operation(
            DataType.of(left),
            DURATION,
            date ? DATE : TIMESTAMP,
            (a, b) -> plus((Instant) Conversions.convert(a, TIMESTAMP), (Interval) b, sign));
      }
      case TIME ->
          new Operation(
              TIME,
              DURATION,
              TIME,
              (a, b) ->
                  ((LocalTime) a)
                      .plusNanos(((Interval) b).nanoseconds() % Interval.NANOS_PER_DAY * sign));
      case DURATION ->
          new Operation(
              DURATION, DURATION, DURATION, (a, b) -> plus((Interval) a, (Interval) b, sign));
      default -> null;
    };
  }

  private static @Nullable Operation difference(Kind left, Kind right) {
    if (left == Kind.DATE && right == Kind.DATE) {
      return new Operation(
          DATE, DATE, INT, (a, b) -> ChronoUnit.DAYS.between((LocalDate) b, (LocalDate) a));
    }
    if (left == Kind.TIME && right == Kind.TIME) {
      return new Operation(TIME, TIME, DURATION, (a, b) -> between((Temporal) b, (Temporal) a));
    }
    Set<Kind> instants = EnumSet.of(Kind.DATE, Kind.TIMESTAMP);
    return instants.contains(left) && instants.contains(right)
        ? new Operation(
            TIMESTAMP, TIMESTAMP, DURATION, (a, b) -> between((Temporal) b, (Temporal) a))
        : null;
  }

  private static Interval between(Temporal from, Temporal to) {
    Duration span = Duration.between(from, to);
    long days = span.dividedBy(Duration.ofDays(1));
    return new Interval(0, Math.toIntExact(days), span.minusDays(days).toNanos());
  }

  private static Instant plus(Instant start, Interval interval, long sign) {
    return Temporals.timestamp(
        Temporals.inUtc(start)
            .plusMonths(sign * interval.months())
            .plusDays(sign * interval.days())
            .plusNanos(Math.multiplyExact(sign, interval.nanoseconds())));
  }

  static Interval plus(Interval a, Interval b, long sign) {
    return new Interval(
        Math.toIntExact(a.months() + sign * b.months()),
        Math.toIntExact(a.days() + sign * b.days()),
        sign > 0
            ? Math.addExact(a.nanoseconds(), b.nanoseconds())
            : Math.subtractExact(a.nanoseconds(), b.nanoseconds()));
  }

  static Interval scale(Interval interval, BigDecimal factor, boolean divide) {
    Numbers.bounded(factor);
    LongFunction<BigDecimal> scaled =
        part ->
            divide
                ? Arithmetic.divide(BigDecimal.valueOf(part), factor)
                : BigDecimal.valueOf(part).multiply(factor);
    return Temporals.interval(
        scaled.apply(interval.months()),
        scaled.apply(interval.days()),
        scaled.apply(interval.nanoseconds()));
  }
}
