package dev.accordjdbc.internal.exec.copy;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.nio.charset.Charset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * The WITH clause of COPY. Names are cqlsh's where it has them.
 *
 * @param header null if the statement does not say
 * @param trim null if the statement does not say
 * @param decimalSeparator null if the statement does not say
 */
record CopyOptions(
    CSVFormat format,
    Charset encoding,
    @Nullable Boolean header,
    @Nullable Boolean trim,
    boolean overwrite,
    boolean spreadsheet,
    long skipLines,
    long skipRows,
    long maxRows,
    Set<String> skipColumns,
    @Nullable Character decimalSeparator,
    @Nullable Character thousandsSeparator,
    @Nullable DateTimeFormatter dateFormat,
    @Nullable DateTimeFormatter timestampFormat) {

  private static final List<String> BOTH_WAYS =
      List.of(
          "delimiter",
          "quote",
          "null",
          "encoding",
          "header",
          "overwrite",
          "spreadsheet",
          "maxrows",
          "decimalsep");
  private static final List<String> IMPORT_ONLY =
      List.of(
          "escape",
          "trim",
          "skiplines",
          "skiprows",
          "skipcols",
          "thousandssep",
          "dateformat",
          "datetimeformat");

  /** Reads the clause, if there is one. */
  static CopyOptions read(TokenReader tokens, boolean importing) {
    Clause given = new Clause(new HashMap<>());
    if (tokens.accept("with")) {
      do {
        String name = knownName(tokens.name(), importing);
        tokens.expect("=");
        String sign = tokens.accept("-") ? "-" : "";
        if (given.values.put(name, sign + tokens.next().value()) != null) {
          throw invalid(name, "is given twice");
        }
      } while (tokens.accept("and"));
    }
    Character decimal = given.character("decimalsep");
    Character thousands = given.character("thousandssep");
    if (decimal != null && decimal != '.' && decimal != ',') {
      throw invalid("decimalsep", "must be '.' or ','");
    }
    if (thousands != null
        && (thousands.equals(requireNonNullElse(decimal, '.'))
            || Character.isLetterOrDigit(thousands))) {
      throw invalid("thousandssep", "must differ from DECIMALSEP, and be no letter or digit");
    }
    return new CopyOptions(
        format(given),
        given.charset("encoding"),
        given.flag("header"),
        given.flag("trim"),
        Boolean.TRUE.equals(given.flag("overwrite")),
        !Boolean.FALSE.equals(given.flag("spreadsheet")),
        given.count("skiplines", 0),
        given.count("skiprows", 0),
        given.count("maxrows", Long.MAX_VALUE),
        Stream.of(given.values.getOrDefault("skipcols", "").split(",", -1))
            .map(Header::fold)
            .filter(name -> !name.isEmpty())
            .collect(toSet()),
        decimal,
        thousands,
        given.pattern("dateformat"),
        given.pattern("datetimeformat"));
  }

  private static String knownName(String written, boolean importing) {
    String name = written.equals("nullval") ? "null" : written;
    List<String> known =
        importing ? Stream.concat(BOTH_WAYS.stream(), IMPORT_ONLY.stream()).toList() : BOTH_WAYS;
    if (!known.contains(name)) {
      throw invalid(
          name,
          "is not one of COPY "
              + (importing ? "FROM" : "TO")
              + "'s: "
              + String.join(", ", known).toUpperCase(Locale.ROOT));
    }
    return name;
  }

  /** Quotes tell text from NULL: "" is empty text, and an empty field is NULL. */
  private static CSVFormat format(Clause given) {
    char quote = requireNonNullElse(given.character("quote"), '"');
    Character escape = given.character("escape");
    char delimiter = requireNonNullElse(given.character("delimiter"), ',');
    String nullText = given.values.get("null");
    if (nullText != null
        && nullText.chars().anyMatch(c -> c == delimiter || c == quote || c == '\n' || c == '\r')) {
      throw invalid("null", "must not hold the delimiter, the quote or a line break");
    }
    try {
      return CSVFormat.RFC4180
          .builder()
          .setDelimiter(delimiter)
          .setQuote(quote)
          .setEscape(Objects.equals(escape, quote) ? null : escape)
          .setIgnoreSurroundingSpaces(Boolean.TRUE.equals(given.flag("trim")))
          .setNullString(nullText)
          .setQuoteMode(QuoteMode.ALL_NON_NULL)
          .get();
    } catch (IllegalArgumentException e) {
      throw Failure.SYNTAX.because(
          "The options of COPY do not go together: " + e.getMessage() + ".");
    }
  }

  private static DbException invalid(String name, String fault) {
    return Failure.SYNTAX.because(
        "The option " + name.toUpperCase(Locale.ROOT) + " " + fault + ".");
  }

  /** The values as text, by option name. */
  private record Clause(Map<String, String> values) {
    @Nullable Boolean flag(String name) {
      String text = values.get(name);
      if (text != null && !text.matches("(?i)true|false")) {
        throw invalid(name, "must be true or false");
      }
      return text == null ? null : Boolean.valueOf(text);
    }

    long count(String name, long fallback) {
      String text = values.get(name);
      if (text != null && !text.matches("\\d{1,18}")) {
        throw invalid(name, "must be a whole number that is not negative");
      }
      return text == null ? fallback : Long.parseLong(text);
    }

    @Nullable Character character(String name) {
      String text = "\\t".equals(values.get(name)) ? "\t" : values.get(name);
      if (text != null && text.length() != 1) {
        throw invalid(name, "must be one character, or '\\t' for a tab");
      }
      return text == null ? null : text.charAt(0);
    }

    Charset charset(String name) {
      try {
        return Charset.forName(values.getOrDefault(name, "UTF-8"));
      } catch (IllegalArgumentException e) {
        throw invalid(name, "must name a character set, such as 'UTF-8' or 'windows-1252'");
      }
    }

    @Nullable DateTimeFormatter pattern(String name) {
      String text = values.get(name);
      try {
        if (text != null && text.contains("%")) {
          throw invalid(name, "must be a Java pattern such as 'dd/MM/yyyy', not one for strftime");
        }
        // Strict, so that 30 February is an error. That needs an era to go with yyyy.
        return text == null
            ? null
            : new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(text)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
      } catch (IllegalArgumentException e) {
        throw invalid(name, "is no valid pattern: " + e.getMessage());
      }
    }
  }
}
