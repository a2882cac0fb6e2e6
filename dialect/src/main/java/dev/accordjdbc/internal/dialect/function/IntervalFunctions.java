package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Interval;
import dev.accordjdbc.internal.dialect.type.Temporals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;

/** Functions that make intervals, or count in them. */
final class IntervalFunctions {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private IntervalFunctions() {}

  static void addTo(Library library) {
    DataType moment = DataType.TIMESTAMP;
    DataType whole = DataType.INT;
    library
        .define("age", moment, moment)
        .returns(DataType.DURATION, a -> age(a.dateTime(0), a.dateTime(1)));
    library
        .define("age", moment)
        .returns(
            DataType.DURATION,
            a ->
                age(
                    Temporals.inUtc(a.context().now()).truncatedTo(ChronoUnit.DAYS),
                    a.dateTime(0)));
    library
        .define("make_interval")
        .optional(whole, whole, whole, whole, whole, whole, DataType.DECIMAL)
        .returns(DataType.DURATION, IntervalFunctions::make);
    library
        .define("date_bin", DataType.DURATION, moment, moment)
        .returns(moment, a -> bin((Interval) a.get(0), (Instant) a.get(1), (Instant) a.get(2)));
  }

  /** Subtracts field by field, and borrows days from the month of the earlier one. */
  private static Interval age(LocalDateTime end, LocalDateTime start) {
    if (end.isBefore(start)) {
      @SuppressWarnings("ArgumentSelectionDefectChecker") // The other way round is the point.
      Interval back = age(start, end);
      return new Interval(-back.months(), -back.days(), -back.nanoseconds());
    }
    long nanos = end.toLocalTime().toNanoOfDay() - start.toLocalTime().toNanoOfDay();
    int days = end.getDayOfMonth() - start.getDayOfMonth() - (nanos < 0 ? 1 : 0);
    long months = YearMonth.from(start).until(YearMonth.from(end), ChronoUnit.MONTHS);
    return new Interval(
        Math.toIntExact(days < 0 ? months - 1 : months),
        days < 0 ? days + start.toLocalDate().lengthOfMonth() : days,
        Math.floorMod(nanos, Interval.NANOS_PER_DAY));
  }

  /** From years, months, weeks, days, hours, minutes and seconds. */
  private static Interval make(Arguments a) {
    BigDecimal seconds = a.count() > 6 ? a.decimal(6) : BigDecimal.ZERO;
    return new Interval(
        Math.toIntExact(12L * a.integer(0, 0) + a.integer(1, 0)),
        Math.toIntExact(7L * a.integer(2, 0) + a.integer(3, 0)),
        Duration.ofHours(a.integer(4, 0))
            .plusMinutes(a.integer(5, 0))
            .plusNanos(seconds.movePointRight(9).toBigInteger().longValueExact())
            .toNanos());
  }

  private static Instant bin(Interval stride, Instant at, Instant origin) {
    long millis = stride.span().toMillis();
    if (stride.months() != 0 || millis <= 0 || stride.nanoseconds() % NANOS_PER_MILLI != 0) {
      throw Failure.INVALID_ARGUMENT.because(
          "date_bin takes a positive interval of whole milliseconds, without months.");
    }
    return at.minusMillis(Math.floorMod(Duration.between(origin, at).toMillis(), millis));
  }
}
