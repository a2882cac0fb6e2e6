package dev.accordjdbc.internal.dialect.type;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates, times and timestamps within Cassandra's range, in UTC, and as text. */
public final class Temporals {
  private static final String DATE = "(?<year>[+-]?\\d{4,9})-(?<month>\\d\\d?)-(?<day>\\d\\d?)";
  private static final String TIME =
      "(?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)(?:[.,](?<fraction>\\d{1,9}))?)?";
  private static final Pattern TIME_TEXT = Pattern.compile(TIME);
  private static final Pattern TIMESTAMP_TEXT =
      Pattern.compile(
          DATE + "(?:[Tt ]" + TIME + ")? ?(?<zone>[+-][\\d:]{1,8}|[A-Za-z][\\w/+:-]{0,40})?");
  private static final Pattern EPOCH_MILLIS = Pattern.compile("-?\\d{9,19}");
  private static final Instant FIRST = Instant.ofEpochMilli(Long.MIN_VALUE);
  private static final Instant LAST = Instant.ofEpochMilli(Long.MAX_VALUE);

  private Temporals() {}

  /** The instant cut to whole milliseconds, which is all that Cassandra keeps. */
  public static Instant timestamp(Instant instant) {
    Instant cut = instant.truncatedTo(ChronoUnit.MILLIS);
    if (cut.isBefore(FIRST) || cut.isAfter(LAST)) {
      throw Failure.DATETIME_OVERFLOW.because(instant + " is out of range for timestamp.");
    }
    return cut;
  }

  public static Instant timestamp(LocalDateTime utc) {
    return timestamp(utc.toInstant(ZoneOffset.UTC));
  }

  /** The date, if Cassandra can store it. */
  public static LocalDate date(LocalDate date) {
    if (date.toEpochDay() != (int) date.toEpochDay()) {
      throw Failure.DATETIME_OVERFLOW.because(date + " is out of range for date.");
    }
    return date;
  }

  public static Instant startOf(LocalDate date) {
    return date.atStartOfDay().toInstant(ZoneOffset.UTC);
  }

  public static LocalDateTime inUtc(Instant instant) {
    return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  /**
   * An interval from amounts that may have fractions, which pass down to the next part.
   *
   * @throws ArithmeticException if a part is out of range
   */
  public static Interval interval(BigDecimal months, BigDecimal days, BigDecimal nanoseconds) {
    BigDecimal allDays =
        days.add(fraction(months, Interval.DAYS_PER_MONTH)).setScale(18, RoundingMode.HALF_UP);
    BigDecimal allNanos = nanoseconds.add(fraction(allDays, Interval.NANOS_PER_DAY));
    return new Interval(
        months.toBigInteger().intValueExact(),
        allDays.toBigInteger().intValueExact(),
        allNanos.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  private static BigDecimal fraction(BigDecimal amount, long unit) {
    return amount.remainder(BigDecimal.ONE).multiply(BigDecimal.valueOf(unit));
  }

  static String format(LocalTime time) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  /** In UTC, without saying so. */
  static String format(Instant instant) {
    LocalDateTime utc = inUtc(instant);
    return utc.toLocalDate() + " " + format(utc.toLocalTime());
  }

  static LocalTime parseTime(String text) {
    Matcher fields = TIME_TEXT.matcher(text.strip());
    try {
      if (fields.matches()) {
        return timeOf(fields);
      }
    } catch (DateTimeException e) {
      throw impossible(text, e);
    }
    throw Failure.INVALID_DATETIME.because(
        ValueText.quoted(text) + " is not a time. Write one as 13:45:30.250.");
  }

  /** A date with an optional time and zone. */
  public static ZonedDateTime parseDateTime(String text, ZoneId assumed) {
    String stripped = text.strip();
    Matcher fields = TIMESTAMP_TEXT.matcher(stripped);
    try {
      if (fields.matches()) {
        LocalDate date =
            LocalDate.of(number(fields, "year"), number(fields, "month"), number(fields, "day"));
        String zone = fields.group("zone");
        return ZonedDateTime.of(
            date,
            timeOf(fields),
            zone == null ? assumed : ZoneId.of(zone.equals("z") ? "Z" : zone));
      }
      // CQL's milliseconds since 1970. Shorter numbers are more likely dates such as 20240131.
      if (EPOCH_MILLIS.matcher(stripped).matches()) {
        return Instant.ofEpochMilli(Long.parseLong(stripped)).atZone(ZoneOffset.UTC);
      }
    } catch (DateTimeException | NumberFormatException e) {
      throw impossible(text, e);
    }
    throw Failure.INVALID_DATETIME.because(
        ValueText.quoted(text)
            + " is not a date or timestamp. Write one as 2024-01-31 or 2024-01-31 13:45:30.250+01:00.");
  }

  /** Whether the text spells a date with an optional time, and no zone. */
  public static boolean isClockTime(String text) {
    Matcher fields = TIMESTAMP_TEXT.matcher(text.strip());
    return fields.matches() && fields.group("zone") == null;
  }

  private static LocalTime timeOf(Matcher fields) {
    String nanos = (requireNonNullElse(fields.group("fraction"), "") + "000000000").substring(0, 9);
    return LocalTime.of(
        number(fields, "hour"),
        number(fields, "minute"),
        number(fields, "second"),
        Integer.parseInt(nanos));
  }

  private static int number(Matcher fields, String name) {
    return Integer.parseInt(requireNonNullElse(fields.group(name), "0"));
  }

  private static DbException impossible(String text, RuntimeException cause) {
    return Failure.INVALID_DATETIME.because(
        ValueText.quoted(text) + " is not a valid date or time: " + cause.getMessage() + ".",
        cause);
  }
}
