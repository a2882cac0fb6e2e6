package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The patterns of to_char, to_date and to_timestamp, such as {@code YYYY-MM-DD HH24:MI:SS}. */
final class DatePattern {
  /** Longer names come before those that they start with. */
  private static final Pattern ITEM =
      Pattern.compile(
          "\"(?<quoted>[^\"]*+)\"|(?<fm>FM)?(?<field>YYYY|IYYY|YY|MONTH|MON|MM|DAY|DY|DDD|DD|D|HH24|HH12|HH|MI|SS(?!S)|MS|US"
              + "|FF[1-9]|AM|PM|IW|ID|Q|WW|W)|(?<other>.)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private static final int NAME_WIDTH = 9;

  private final DateTimeFormatterBuilder builder =
      new DateTimeFormatterBuilder().parseCaseInsensitive();
  private final boolean parsing;

  /** Whether something other than a field follows the current one. */
  private boolean separated;

  private DatePattern(boolean parsing) {
    this.parsing = parsing;
  }

  static String format(TemporalAccessor value, String pattern) {
    return new DatePattern(false).compile(pattern).format(value);
  }

  static LocalDateTime parse(String text, String pattern) {
    try {
      TemporalAccessor fields = new DatePattern(true).compile(pattern).parse(text.strip());
      LocalDate date = fields.query(TemporalQueries.localDate());
      if (date == null) {
        if (Stream.of(
                ChronoField.ALIGNED_WEEK_OF_YEAR,
                ChronoField.ALIGNED_WEEK_OF_MONTH,
                IsoFields.WEEK_OF_WEEK_BASED_YEAR)
            .anyMatch(fields::isSupported)) {
          throw new DateTimeException("a week alone names no day");
        }
        date =
            LocalDate.of(
                fields.get(ChronoField.YEAR),
                orOne(fields, ChronoField.MONTH_OF_YEAR),
                orOne(fields, ChronoField.DAY_OF_MONTH));
      }
      LocalTime time = fields.query(TemporalQueries.localTime());
      if (time == null
          && (fields.isSupported(ChronoField.HOUR_OF_AMPM)
              || fields.isSupported(ChronoField.MINUTE_OF_HOUR))) {
        throw new DateTimeException("the hour needs HH24, or HH with AM");
      }
      return date.atTime(time == null ? LocalTime.MIDNIGHT : time);
    } catch (DateTimeException e) {
      throw Failure.INVALID_DATETIME.because(
          ValueText.describe(text)
              + " is not a date of the form "
              + ValueText.describe(pattern)
              + ".",
          e);
    }
  }

  private static int orOne(TemporalAccessor fields, ChronoField field) {
    return fields.isSupported(field) ? fields.get(field) : 1;
  }

  private DateTimeFormatter compile(String pattern) {
    for (Matcher item = ITEM.matcher(pattern); item.find(); ) {
      String other = item.group("other");
      separated = item.end() == pattern.length() || !Character.isLetter(pattern.charAt(item.end()));
      if (item.group("field") != null) {
        field(item.group("field"), item.group("fm") == null);
      } else if (other != null
          && Character.isLetter(other.charAt(0))
          && (!other.equals("T") || pattern.startsWith("TZ", item.start()))
          && !other.equals("Z")) {
        // PostgreSQL has more fields. Copying their letters would give a wrong answer.
        throw Failure.INVALID_ARGUMENT.because(
            "Unknown field at position "
                + (item.start() + 1)
                + " of the pattern "
                + ValueText.describe(pattern)
                + ". Put plain letters in double quotes.");
      } else {
        builder.appendLiteral(other != null ? other : item.group("quoted"));
      }
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  private void field(String written, boolean padded) {
    String name = written.toUpperCase(Locale.ROOT);
    switch (name) {
      case "YYYY" -> number(ChronoField.YEAR, 4, padded);
      case "IYYY" -> number(IsoFields.WEEK_BASED_YEAR, 4, padded);
      case "YY" -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1970);
      case "Q" -> number(IsoFields.QUARTER_OF_YEAR, 1, padded);
      case "MM" -> number(ChronoField.MONTH_OF_YEAR, 2, padded);
      case "IW" -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, padded);
      case "WW" -> number(ChronoField.ALIGNED_WEEK_OF_YEAR, 2, padded);
      case "W" -> number(ChronoField.ALIGNED_WEEK_OF_MONTH, 1, padded);
      case "DDD" -> number(ChronoField.DAY_OF_YEAR, 3, padded);
      case "DD" -> number(ChronoField.DAY_OF_MONTH, 2, padded);
      case "D" -> number(WeekFields.SUNDAY_START.dayOfWeek(), 1, padded);
      case "ID" -> number(ChronoField.DAY_OF_WEEK, 1, padded);
      case "HH24" -> number(ChronoField.HOUR_OF_DAY, 2, padded);
      case "HH12", "HH" -> number(ChronoField.CLOCK_HOUR_OF_AMPM, 2, padded);
      case "MI" -> number(ChronoField.MINUTE_OF_HOUR, 2, padded);
      case "SS" -> number(ChronoField.SECOND_OF_MINUTE, 2, padded);
      case "MS" -> fraction(3);
      case "US" -> fraction(6);
      case "MONTH", "MON" ->
          names(ChronoField.MONTH_OF_YEAR, Month.values(), written, name.equals("MONTH"), padded);
      case "DAY", "DY" ->
          names(ChronoField.DAY_OF_WEEK, DayOfWeek.values(), written, name.equals("DAY"), padded);
      case "AM", "PM" ->
          builder.appendText(
              ChronoField.AMPM_OF_DAY, Map.of(0L, cased("AM", written), 1L, cased("PM", written)));
      default -> fraction(name.charAt(2) - '0');
    }
  }

  private void number(TemporalField field, int width, boolean padded) {
    if (parsing) {
      // Leading zeros may be missing, except from a year or where no separator follows.
      builder.appendValue(field, separated && width < 4 ? 1 : width, width, SignStyle.NOT_NEGATIVE);
    } else {
      builder.appendValue(field, padded ? width : 1, 10, SignStyle.NORMAL);
    }
  }

  private void fraction(int digits) {
    builder.appendFraction(ChronoField.NANO_OF_SECOND, parsing ? 1 : digits, digits, false);
  }

  private void names(
      ChronoField field, Enum<?>[] values, String written, boolean full, boolean padded) {
    Map<Long, String> names = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      String name = cased(full ? values[i].name() : values[i].name().substring(0, 3), written);
      names.put(
          i + 1L,
          full && padded && !parsing ? name + " ".repeat(NAME_WIDTH - name.length()) : name);
    }
    builder.appendText(field, names);
  }

  /** An upper-case name in the letter case that its field was written in. */
  private static String cased(String name, String written) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (Character.isLowerCase(written.charAt(0))) {
      return lower;
    }
    return Character.isLowerCase(written.charAt(1)) ? name.charAt(0) + lower.substring(1) : name;
  }
}
