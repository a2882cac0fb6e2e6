package dev.accordjdbc.internal.exec.copy;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values as the fields of a CSV file. */
final class Cells {
  /** A thousand where decimals take a comma, which is where files use semicolons. */
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");

  private final CopyOptions options;
  private final char decimalSeparator;
  private final @Nullable Pattern grouped;

  Cells(CopyOptions options) {
    this.options = options;
    this.decimalSeparator = requireNonNullElse(options.decimalSeparator(), '.');
    Character thousands = options.thousandsSeparator();
    this.grouped =
        thousands == null
            ? null
            : Pattern.compile(
                "[+-]?\\d{1,3}(?:"
                    + Pattern.quote(thousands.toString())
                    + "\\d{3})++(?:["
                    + decimalSeparator
                    + "]\\d*)?");
  }

  String format(Object value, DataType type) {
    String text = ValueText.format(value, type);
    if (value instanceof Number) {
      return text.replace('.', decimalSeparator);
    }
    return value instanceof String && options.spreadsheet() ? SpreadsheetText.protect(text) : text;
  }

  /** The value that the column will hold. Nothing is rounded on the way. */
  @Nullable Object parse(@Nullable String field, Column column) {
    Object value;
    try {
      value = field == null ? null : parse(field, column.type());
    } catch (DbException e) {
      throw e.failure()
          .because(
              "Column " + column.name() + ": " + e.getMessage() + hint(e, column.type().kind()));
    }
    Object stored = ColumnValues.fit(value, column);
    if (value instanceof BigDecimal exact
        && stored instanceof BigDecimal rounded
        && exact.compareTo(rounded) != 0) {
      throw Failure.OUT_OF_RANGE.because(
          "Column "
              + column.name()
              + ": "
              + ValueText.describe(exact)
              + " has more than "
              + rounded.scale()
              + " decimal places.");
    }
    if (stored == null
        && (column.isKey() || column.rules().notNull())
        && column.rules().identity() == null) {
      throw Failure.NOT_NULL.because(
          "Column " + column.name() + " is empty, but must have a value.");
    }
    return stored;
  }

  private @Nullable Object parse(String field, DataType type) {
    Kind kind = type.kind();
    if (kind.isText()) {
      return ValueText.parse(options.spreadsheet() ? SpreadsheetText.restore(field) : field, type);
    }
    String text = field.strip();
    if (text.isEmpty()) {
      return null;
    }
    if (kind.isNumber()) {
      return ValueText.parse(plainNumber(text), type);
    }
    DateTimeFormatter pattern =
        kind == Kind.DATE
            ? options.dateFormat()
            : kind == Kind.TIMESTAMP ? options.timestampFormat() : null;
    return pattern == null ? ValueText.parse(text, type) : temporal(text, pattern, kind);
  }

  private String plainNumber(String text) {
    if (options.decimalSeparator() == null
        && options.format().getDelimiterString().equals(";")
        && MAYBE_THOUSANDS.matcher(text).matches()) {
      throw Failure.INVALID_CAST.because(
          "In a file with semicolons, the point in " + text + " may mark decimals or thousands.");
    }
    String ungrouped =
        grouped != null && grouped.matcher(text).matches()
            ? text.replace(String.valueOf(options.thousandsSeparator()), "")
            : text;
    if (decimalSeparator != '.' && ungrouped.contains(".")) {
      throw Failure.INVALID_CAST.because(
          ValueText.describe(text) + " is not a number with a decimal comma.");
    }
    return ungrouped.replace(decimalSeparator, '.');
  }

  private static Object temporal(String text, DateTimeFormatter pattern, Kind kind) {
    try {
      TemporalAccessor fields = pattern.parse(text);
      LocalDate date = LocalDate.from(fields);
      if (kind == Kind.DATE) {
        return date;
      }
      // Hours without AM or PM give no time of day, and must not pass for midnight.
      boolean timed =
          Stream.of(ChronoField.values())
              .anyMatch(field -> field.isTimeBased() && fields.isSupported(field));
      ZoneId zone = requireNonNullElse(fields.query(TemporalQueries.zone()), ZoneOffset.UTC);
      return date.atTime(timed ? LocalTime.from(fields) : LocalTime.MIDNIGHT)
          .atZone(zone)
          .toInstant();
    } catch (DateTimeException e) {
      throw Failure.INVALID_DATETIME.because(
          ValueText.describe(text) + " is not a whole, valid date in the given format.");
    }
  }

  private static String hint(DbException error, Kind kind) {
    if (kind.isNumber() && error.failure() == Failure.INVALID_CAST) {
      return " DECIMALSEP, THOUSANDSSEP and NULL say how the file writes numbers.";
    }
    if (kind == Kind.DATE || kind == Kind.TIMESTAMP) {
      return " "
          + (kind == Kind.DATE ? "DATEFORMAT" : "DATETIMEFORMAT")
          + " says how the file writes it.";
    }
    return "";
  }
}
