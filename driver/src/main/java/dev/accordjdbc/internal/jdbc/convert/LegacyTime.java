package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Temporals;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A java.sql date or timestamp. Each is an instant that is also read as a date and time in some
 * zone, and which of the two is meant depends on the column.
 *
 * @param local what the calendar of that zone shows
 * @param dateOnly whether it was a date
 */
record LegacyTime(Instant instant, LocalDateTime local, boolean dateOnly) {
  @SuppressWarnings("JavaUtilDate") // JDBC's classes extend it.
  static Object in(java.util.Date legacy, @Nullable Calendar calendar) {
    Instant instant = Instant.ofEpochMilli(legacy.getTime());
    LocalDateTime local = localOf(instant, calendar);
    if (legacy instanceof Date) {
      LocalDateTime midnight = local.toLocalDate().atStartOfDay();
      return new LegacyTime(Instant.ofEpochMilli(millis(midnight, calendar)), midnight, true);
    }
    return legacy instanceof Time ? local.toLocalTime() : new LegacyTime(instant, local, false);
  }

  boolean isOf(Kind kind) {
    return kind == (dateOnly ? Kind.DATE : Kind.TIMESTAMP);
  }

  /** The value to bind to a parameter of this kind. */
  Object as(Kind kind) {
    if (kind == Kind.TIMESTAMP) {
      return instant;
    }
    if (dateOnly) {
      return Temporals.date(local.toLocalDate());
    }
    if (kind == Kind.TIME) {
      return local.toLocalTime();
    }
    // SQL reads a timestamp in UTC, where this one shows the local date and time.
    return kind == Kind.DATE || kind.isText() ? Temporals.timestamp(local) : instant;
  }

  static Date toDate(Object value, @Nullable Calendar calendar) {
    Object known = readText(value, calendar);
    return new Date(
        millis(
            known instanceof Instant at
                ? localOf(at, calendar).toLocalDate().atStartOfDay()
                : ((LocalDate) Conversions.convert(known, DataType.DATE)).atStartOfDay(),
            calendar));
  }

  static Time toTime(Object value, @Nullable Calendar calendar) {
    LocalTime time =
        value instanceof Instant at
            ? localOf(at, calendar).toLocalTime()
            : (LocalTime) Conversions.convert(value, DataType.TIME);
    return new Time(millis(LocalDate.EPOCH.atTime(time), calendar));
  }

  static Timestamp toTimestamp(Object value, @Nullable Calendar calendar) {
    if (value instanceof LocalTime time) {
      Timestamp timestamp = new Timestamp(millis(LocalDate.EPOCH.atTime(time), calendar));
      timestamp.setNanos(time.get(ChronoField.NANO_OF_SECOND));
      return timestamp;
    }
    if (value instanceof LocalDate date) {
      return new Timestamp(millis(date.atStartOfDay(), calendar));
    }
    return new Timestamp(
        ((Instant) Conversions.convert(readText(value, calendar), DataType.TIMESTAMP))
            .toEpochMilli());
  }

  private static Object readText(Object value, @Nullable Calendar calendar) {
    if (!(value instanceof String text)) {
      return value;
    }
    return Temporals.timestamp(
        Temporals.parseDateTime(text, calendarIn(calendar).getTimeZone().toZoneId()).toInstant());
  }

  private static LocalDateTime localOf(Instant instant, @Nullable Calendar calendar) {
    Calendar fields = calendarIn(calendar);
    fields.setTimeInMillis(instant.toEpochMilli());
    return read(fields);
  }

  /**
   * Only the given calendar's zone counts: it may be a Buddhist one, and it is not ours to change.
   */
  private static Calendar calendarIn(@Nullable Calendar calendar) {
    return new GregorianCalendar(
        calendar == null ? TimeZone.getDefault() : calendar.getTimeZone(), Locale.ROOT);
  }

  /**
   * Field by field, since these classes use the Julian calendar before 1582 and java.time does not.
   */
  private static LocalDateTime read(Calendar fields) {
    int year = fields.get(Calendar.YEAR);
    return LocalDate.of(
            fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            fields.get(Calendar.MONTH) + 1,
            1)
        .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            fields.get(Calendar.HOUR_OF_DAY),
            fields.get(Calendar.MINUTE),
            fields.get(Calendar.SECOND),
            fields.get(Calendar.MILLISECOND) * 1_000_000);
  }

  private static long millis(LocalDateTime local, @Nullable Calendar calendar) {
    Calendar fields = calendarIn(calendar);
    int year = local.getYear();
    fields.clear();
    fields.set(Calendar.ERA, year < 1 ? GregorianCalendar.BC : GregorianCalendar.AD);
    fields.set(
        year < 1 ? 1 - year : year,
        local.getMonthValue() - 1,
        local.getDayOfMonth(),
        local.getHour(),
        local.getMinute(),
        local.getSecond());
    fields.set(Calendar.MILLISECOND, local.get(ChronoField.MILLI_OF_SECOND));
    long millis = fields.getTimeInMillis();
    if (fields.get(Calendar.DAY_OF_MONTH) != local.getDayOfMonth()) {
      throw Failure.DATETIME_OVERFLOW.because(
          "java.sql.Date has no "
              + local.toLocalDate()
              + " in this time zone. Read it as a LocalDate.");
    }
    return millis;
  }
}
