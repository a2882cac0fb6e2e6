package dev.accordjdbc.internal.dialect.type;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Intervals as text: CQL's 1h30m, SQL's '1 day 02:30:00', and ISO 8601's P1DT2H. */
final class IntervalText {
  private static final String AMOUNT = "[+-]?\\d{1,20}(?:\\.\\d{1,20})?";
  private static final Pattern TERM =
      Pattern.compile(
          "\\s*+(?:(?<sign>[+-]?)(?<h>\\d{1,10}):(?<m>[0-5]?\\d)(?::(?<s>[0-5]?\\d(?:\\.\\d{1,9})?))?"
              + "|(?<amount>"
              + AMOUNT
              + ")\\s*+(?<unit>[a-zµ]++))");
  private static final Pattern ISO =
      Pattern.compile("p(?=.)(#y)?(#m)?(#w)?(#d)?(?:t(?=.)(#h)?(#m)?(#s)?)?".replace("#", AMOUNT));
  private static final Pattern ISO_ALTERNATIVE =
      Pattern.compile("p(\\d{4}-)(\\d\\d-)()(\\d\\dt)(\\d\\d:)(\\d\\d:)(\\d\\d)");
  private static final List<Unit> ISO_UNITS =
      List.of(Unit.Y, Unit.MO, Unit.W, Unit.D, Unit.H, Unit.M, Unit.S);

  /** Named by CQL's symbols. */
  private enum Unit {
    Y(0, 12, "years?|yrs?"),
    Q(0, 3, "quarters?"),
    MO(0, 1, "months?|mons?"),
    W(1, 7, "weeks?"),
    D(1, 1, "days?"),
    H(2, 3_600_000_000_000L, "hours?|hrs?"),
    M(2, 60_000_000_000L, "minutes?|mins?"),
    S(2, 1_000_000_000, "seconds?|secs?"),
    MS(2, 1_000_000, "milliseconds?"),
    US(2, 1_000, "microseconds?|µs"),
    NS(2, 1, "nanoseconds?");

    /** Whether it counts months (0), days (1) or nanoseconds (2). */
    final int part;

    final long size;
    final Pattern words;

    Unit(int part, long size, String words) {
      this.part = part;
      this.size = size;
      this.words = Pattern.compile(words);
    }

    String symbol() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final String text;
  private final BigDecimal[] parts = {BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO};

  private IntervalText(String text) {
    this.text = text;
  }

  /** As CQL writes it. Where signs differ, which CQL cannot say, each term has its own. */
  static String format(Interval interval) {
    long[] rest = {interval.months(), interval.days(), interval.nanoseconds()};
    boolean mixed = interval.hasMixedSigns();
    StringJoiner terms = new StringJoiner(mixed ? " " : "");
    for (Unit unit : Unit.values()) {
      long count = unit == Unit.Q || unit == Unit.W ? 0 : rest[unit.part] / unit.size;
      if (count != 0) {
        rest[unit.part] %= unit.size;
        terms.add((mixed || terms.length() == 0 ? count : Math.abs(count)) + unit.symbol());
      }
    }
    return terms.length() == 0 ? "0s" : terms.toString();
  }

  static Interval parse(String text) {
    return new IntervalText(text).read();
  }

  private Interval read() {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    // CQL and ISO 8601 put one sign before the whole; SQL gives each term its own.
    boolean negated = lower.startsWith("-p") || (lower.startsWith("-") && !lower.contains(" "));
    String body = negated ? lower.substring(1) : lower;
    if (body.startsWith("p")) {
      readIso(body);
    } else {
      readTerms(body);
    }
    try {
      BigDecimal sign = BigDecimal.valueOf(negated ? -1 : 1);
      return Temporals.interval(
          parts[0].multiply(sign), parts[1].multiply(sign), parts[2].multiply(sign));
    } catch (ArithmeticException e) {
      throw Failure.OUT_OF_RANGE.because(
          "The interval " + ValueText.quoted(text) + " is out of range.", e);
    }
  }

  private void readIso(String body) {
    Matcher matcher = (body.contains(":") ? ISO_ALTERNATIVE : ISO).matcher(body);
    if (!matcher.matches()) {
      throw invalid();
    }
    for (int i = 0; i < ISO_UNITS.size(); i++) {
      String term = matcher.group(i + 1);
      if (term != null && !term.isEmpty()) {
        add(term.replaceFirst("\\D$", ""), ISO_UNITS.get(i));
      }
    }
  }

  private void readTerms(String body) {
    Matcher term = TERM.matcher(body);
    do {
      if (!term.lookingAt()) {
        throw invalid();
      }
      if (term.group("unit") != null) {
        add(term.group("amount"), unitNamed(term.group("unit")));
      } else {
        String sign = term.group("sign");
        add(sign + term.group("h"), Unit.H);
        add(sign + term.group("m"), Unit.M);
        add(sign + requireNonNullElse(term.group("s"), "0"), Unit.S);
      }
      term.region(term.end(), body.length());
    } while (term.regionStart() < body.length());
  }

  private Unit unitNamed(String word) {
    return Arrays.stream(Unit.values())
        .filter(unit -> unit.symbol().equals(word) || unit.words.matcher(word).matches())
        .findFirst()
        .orElseThrow(this::invalid);
  }

  private void add(String amount, Unit unit) {
    parts[unit.part] =
        parts[unit.part].add(new BigDecimal(amount).multiply(BigDecimal.valueOf(unit.size)));
  }

  private DbException invalid() {
    return Failure.INVALID_DATETIME.because(
        ValueText.quoted(text)
            + " is not an interval. Write one as 1h30m, 1 day 02:30:00 or P1DT2H.");
  }
}
