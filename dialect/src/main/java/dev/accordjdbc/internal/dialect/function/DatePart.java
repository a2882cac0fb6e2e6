package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Interval;
import dev.accordjdbc.internal.dialect.type.Temporals;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The units and fields of dates, times and intervals. Weeks are ISO 8601's, from Monday. */
enum DatePart {
  MILLENNIUM(ChronoUnit.MILLENNIA),
  CENTURY(ChronoUnit.CENTURIES),
  DECADE(ChronoUnit.DECADES),
  YEAR(ChronoUnit.YEARS),
  QUARTER(IsoFields.QUARTER_YEARS),
  MONTH(ChronoUnit.MONTHS),
  WEEK(ChronoUnit.WEEKS, "iso_week"),
  DAY(ChronoUnit.DAYS, "day_of_month"),
  HOUR(ChronoUnit.HOURS),
  MINUTE(ChronoUnit.MINUTES),
  SECOND(ChronoUnit.SECONDS),
  MILLISECOND(ChronoUnit.MILLIS),
  MICROSECOND(ChronoUnit.MICROS),
  NANOSECOND(ChronoUnit.NANOS),
  /** From 0 on Sunday. */
  DOW(null),
  /** From 1 on Sunday, as JDBC counts. */
  DAY_OF_WEEK(null, "dayofweek"),
  ISODOW(null, "iso_day_of_week"),
  DOY(null, "day_of_year", "dayofyear"),
  ISOYEAR(null, "iso_week_year"),
  EPOCH(null);

  private static final Map<String, DatePart> BY_NAME = new HashMap<>();

  static {
    for (DatePart part : values()) {
      Stream.concat(Stream.of(part.toString(), part + "s"), Stream.of(part.aliases.split(" ", -1)))
          .filter(name -> !name.isEmpty())
          .forEach(name -> BY_NAME.put(name, part));
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // The JDK's units are immutable.
  private final @Nullable TemporalUnit unit;

  private final String aliases;

  DatePart(@Nullable TemporalUnit unit, String... aliases) {
    this.unit = unit;
    this.aliases = String.join(" ", aliases);
  }

  static DatePart named(String name) {
    DatePart part = BY_NAME.get(name.toLowerCase(Locale.ROOT));
    if (part == null) {
      throw Failure.INVALID_ARGUMENT.because(
          "Unknown unit of time "
              + ValueText.describe(name)
              + ". Use one of "
              + List.of(values())
              + ".");
    }
    return part;
  }

  TemporalUnit unit() {
    if (unit == null) {
      throw Failure.INVALID_ARGUMENT.because(
          this + " can be extracted, but it is not a unit of time.");
    }
    return unit;
  }

  boolean isWholeDays() {
    return compareTo(DAY) <= 0;
  }

  /** The field's value. Seconds and their parts include each other, as in PostgreSQL. */
  Number of(LocalDateTime at) {
    int year = at.getYear();
    return switch (this) {
      case MILLENNIUM -> Math.floorDiv(year + 999, 1000);
      case CENTURY -> Math.floorDiv(year + 99, 100);
      case DECADE -> Math.floorDiv(year, 10);
      case YEAR -> year;
      case QUARTER -> at.get(IsoFields.QUARTER_OF_YEAR);
      case MONTH -> at.getMonthValue();
      case WEEK -> at.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case DAY -> at.getDayOfMonth();
      case DOW -> at.get(ChronoField.DAY_OF_WEEK) % 7;
      case DAY_OF_WEEK -> at.get(ChronoField.DAY_OF_WEEK) % 7 + 1;
      case ISODOW -> at.get(ChronoField.DAY_OF_WEEK);
      case DOY -> at.getDayOfYear();
      case ISOYEAR -> at.get(IsoFields.WEEK_BASED_YEAR);
      case EPOCH -> plain(BigDecimal.valueOf(Temporals.timestamp(at).toEpochMilli(), 3));
      default -> ofTime(at.toLocalTime().toNanoOfDay());
    };
  }

  Number of(Interval interval) {
    int years = interval.months() / 12;
    return switch (this) {
      case MILLENNIUM -> years / 1000;
      case CENTURY -> years / 100;
      case DECADE -> years / 10;
      case YEAR -> years;
      case MONTH -> interval.months() % 12;
      case DAY -> interval.days();
      // PostgreSQL counts a whole year as 365.25 days here.
      case EPOCH ->
          plain(
              BigDecimal.valueOf(interval.nanoseconds(), 9)
                  .add(
                      BigDecimal.valueOf(
                          years * 31_557_600L
                              + (interval.months() % 12 * 30L + interval.days()) * 86_400)));
      default -> ofTime(interval.nanoseconds());
    };
  }

  Number ofTime(long nanos) {
    long inMinute = nanos % 60_000_000_000L;
    return switch (this) {
      case HOUR -> nanos / 3_600_000_000_000L;
      case MINUTE -> nanos / 60_000_000_000L % 60;
      case SECOND -> plain(BigDecimal.valueOf(inMinute, 9));
      case MILLISECOND -> plain(BigDecimal.valueOf(inMinute, 6));
      case MICROSECOND -> plain(BigDecimal.valueOf(inMinute, 3));
      case NANOSECOND -> inMinute;
      case EPOCH -> plain(BigDecimal.valueOf(nanos, 9));
      default -> throw Failure.INVALID_ARGUMENT.because("A time or interval has no " + this + ".");
    };
  }

  LocalDateTime truncate(LocalDateTime at) {
    LocalDate date = at.toLocalDate();
    if (!isWholeDays()) {
      return at.truncatedTo(unit());
    }
    LocalDate start =
        switch (this) {
          case MILLENNIUM -> LocalDate.of(of(at).intValue() * 1000 - 999, 1, 1);
          case CENTURY -> LocalDate.of(of(at).intValue() * 100 - 99, 1, 1);
          case DECADE -> LocalDate.of(of(at).intValue() * 10, 1, 1);
          case YEAR -> date.withDayOfYear(1);
          case QUARTER -> date.with(IsoFields.DAY_OF_QUARTER, 1);
          case MONTH -> date.withDayOfMonth(1);
          case WEEK -> date.with(DayOfWeek.MONDAY);
          default -> date;
        };
    return start.atStartOfDay();
  }

  private static BigDecimal plain(BigDecimal value) {
    return value.setScale(Math.max(0, value.stripTrailingZeros().scale()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
