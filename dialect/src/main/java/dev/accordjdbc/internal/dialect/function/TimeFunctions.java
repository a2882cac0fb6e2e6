package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BIGINT;
import static dev.accordjdbc.internal.dialect.type.DataType.DATE;
import static dev.accordjdbc.internal.dialect.type.DataType.DECIMAL;
import static dev.accordjdbc.internal.dialect.type.DataType.DURATION;
import static dev.accordjdbc.internal.dialect.type.DataType.INT;
import static dev.accordjdbc.internal.dialect.type.DataType.TEXT;
import static dev.accordjdbc.internal.dialect.type.DataType.TIME;
import static dev.accordjdbc.internal.dialect.type.DataType.TIMESTAMP;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.function.ScalarFunction.Body;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Interval;
import dev.accordjdbc.internal.dialect.type.SqlType;
import dev.accordjdbc.internal.dialect.type.Temporals;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions of dates and times, all in UTC. */
final class TimeFunctions {
  private TimeFunctions() {}

  static void addTo(Library library) {
    addClock(library);
    addFields(library);
    addUnits(library);
    addBuilders(library);
  }

  private static void addClock(Library library) {
    clock(
        library,
        "current_timestamp localtimestamp now statement_timestamp currenttimestamp",
        TIMESTAMP);
    clock(library, "current_date curdate currentdate", DATE);
    clock(library, "current_time localtime curtime currenttime", TIME);
  }

  private static void clock(Library library, String names, DataType type) {
    library
        .define(names)
        .optional(INT)
        .returns(
            type,
            a ->
                new SqlType(
                        type, null, null, type.equals(DATE) ? null : Math.max(0, a.integer(0, 3)))
                    .cast(a.context().now()));
  }

  private static void addFields(Library library) {
    library.add(
        "extract date_part",
        call -> {
          if (call.count() != 2) {
            return null;
          }
          DatePart known = constantPart(call);
          return new ScalarFunction(
              List.of(TEXT, withFields(call.type(1))),
              DECIMAL,
              a -> extract(known != null ? known : DatePart.named(a.text(0)), a.get(1)));
        });
    for (String name :
        List.of(
            "year",
            "quarter",
            "month",
            "week",
            "day",
            "dayofmonth",
            "dayofweek",
            "dayofyear",
            "hour",
            "minute",
            "second")) {
      DatePart part = name.equals("dayofmonth") ? DatePart.DAY : DatePart.named(name);
      library.add(
          name,
          call ->
              call.count() != 1
                  ? null
                  : new ScalarFunction(
                      List.of(withFields(call.type(0))),
                      INT,
                      a -> extract(part, a.get(0)).intValue()));
    }
    library
        .define("dayname", TIMESTAMP)
        .returns(TEXT, a -> a.dateTime(0).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US));
    library
        .define("monthname", TIMESTAMP)
        .returns(TEXT, a -> a.dateTime(0).getMonth().getDisplayName(TextStyle.FULL, Locale.US));
    library
        .define("last_day", TIMESTAMP)
        .returns(DATE, a -> YearMonth.from(a.dateTime(0)).atEndOfMonth());
    library.define("date", TIMESTAMP).returns(DATE, a -> a.get(0));
    library
        .define("to_char", TIMESTAMP, TEXT)
        .returns(TEXT, a -> DatePattern.format(a.dateTime(0), a.text(1)));
    library
        .define("to_char", TIME, TEXT)
        .returns(TEXT, a -> DatePattern.format((LocalTime) a.get(0), a.text(1)));
  }

  private static void addUnits(Library library) {
    withUnit(
        library,
        "date_trunc",
        List.of(TEXT),
        a -> onClock(a.get(1), DatePart.named(a.text(0))::truncate));
    withUnit(
        library,
        "timestampadd dateadd",
        List.of(TEXT, BIGINT),
        a -> onClock(a.get(2), at -> at.plus(a.whole(1), DatePart.named(a.text(0)).unit())));
    for (DataType type : List.of(TIMESTAMP, TIME)) {
      // The first counts whole units that have passed, the second boundaries that were crossed.
      library
          .define("timestampdiff", TEXT, type, type)
          .returns(
              BIGINT,
              a ->
                  DatePart.named(a.text(0))
                      .unit()
                      .between(onEpochDay(a.get(1)), onEpochDay(a.get(2))));
      library
          .define("datediff", TEXT, type, type)
          .returns(
              BIGINT,
              a -> {
                DatePart part = DatePart.named(a.text(0));
                return part.unit()
                    .between(
                        part.truncate(onEpochDay(a.get(1))), part.truncate(onEpochDay(a.get(2))));
              });
    }
    library
        .define("timezone", TEXT, TIMESTAMP)
        .returns(
            TIMESTAMP,
            a -> Temporals.timestamp(LocalDateTime.ofInstant((Instant) a.get(1), zone(a.text(0)))));
    library
        .define("from_zone", TEXT, TIMESTAMP)
        .returns(
            TIMESTAMP,
            a -> a.dateTime(1).atZone(zone(a.text(0))).withLaterOffsetAtOverlap().toInstant());
  }

  /**
   * A function of a unit, whose last argument has its result's type if that can hold the result.
   */
  private static void withUnit(Library library, String names, List<DataType> leading, Body body) {
    library.add(
        names,
        call -> {
          if (call.count() != leading.size() + 1) {
            return null;
          }
          DataType given = call.type(leading.size());
          DataType parameter = given.equals(TIME) ? TIME : TIMESTAMP;
          DatePart known = constantPart(call);
          boolean date = given.equals(DATE) && known != null && known.isWholeDays();
          return new ScalarFunction(
              Stream.concat(leading.stream(), Stream.of(parameter)).toList(),
              date ? DATE : parameter,
              body);
        });
  }

  private static void addBuilders(Library library) {
    library
        .define("make_date", INT, INT, INT)
        .returns(DATE, a -> LocalDate.of(a.integer(0), a.integer(1), a.integer(2)));
    library.define("make_time", INT, INT, DECIMAL).returns(TIME, a -> time(a, 0));
    library
        .define("make_timestamp", INT, INT, INT, INT, INT, DECIMAL)
        .returns(
            TIMESTAMP,
            a ->
                Temporals.timestamp(
                    LocalDate.of(a.integer(0), a.integer(1), a.integer(2)).atTime(time(a, 3))));
    library
        .define("to_timestamp from_unixtime", DECIMAL)
        .returns(
            TIMESTAMP,
            a -> a.decimal(0).movePointRight(3).setScale(0, RoundingMode.FLOOR).longValueExact());
    library
        .define("to_timestamp", TEXT, TEXT)
        .returns(TIMESTAMP, a -> Temporals.timestamp(DatePattern.parse(a.text(0), a.text(1))));
    library
        .define("to_date", TEXT, TEXT)
        .returns(DATE, a -> DatePattern.parse(a.text(0), a.text(1)).toLocalDate());
  }

  private static LocalTime time(Arguments a, int first) {
    BigDecimal seconds = a.decimal(first + 2);
    int nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9).intValue();
    return LocalTime.of(
        a.integer(first), a.integer(first + 1), seconds.toBigInteger().intValueExact(), nanos);
  }

  private static @Nullable DatePart constantPart(Library.CallSite call) {
    return call.firstConstant() instanceof String name ? DatePart.named(name) : null;
  }

  private static DataType withFields(DataType type) {
    return type.equals(TIME) || type.equals(DURATION) ? type : TIMESTAMP;
  }

  private static Number extract(DatePart part, Object value) {
    if (value instanceof Interval interval) {
      return part.of(interval);
    }
    return value instanceof LocalTime time
        ? part.ofTime(time.toNanoOfDay())
        : part.of(onEpochDay(value));
  }

  private static LocalDateTime onEpochDay(Object value) {
    return value instanceof LocalTime time
        ? LocalDate.EPOCH.atTime(time)
        : Temporals.inUtc((Instant) value);
  }

  private static Object onClock(Object value, UnaryOperator<LocalDateTime> change) {
    LocalDateTime changed = change.apply(onEpochDay(value));
    return value instanceof LocalTime ? changed.toLocalTime() : Temporals.timestamp(changed);
  }

  private static ZoneId zone(String name) {
    try {
      return name.equalsIgnoreCase("utc") ? ZoneOffset.UTC : ZoneId.of(name);
    } catch (DateTimeException e) {
      throw Failure.INVALID_ARGUMENT.because(
          "Unknown time zone " + ValueText.describe(name) + ". Name one such as Europe/Paris.", e);
    }
  }
}
