package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BOOLEAN;
import static dev.accordjdbc.internal.dialect.type.DataType.INT;
import static dev.accordjdbc.internal.dialect.type.DataType.TEXT;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Regular expressions, in Java's syntax with POSIX classes such as {@code [[:digit:]]}. */
final class RegexFunctions {
  private static final long FREE_STEPS = 10_000_000;
  private static final long STEPS_PER_CHARACTER = 1_000;
  private static final int MAX_PATTERN_LENGTH = 10_000;
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:([a-z]{5,6}):]");
  private static final Pattern REPLACEMENT_SYMBOL = Pattern.compile("\\\\.?|\\$", Pattern.DOTALL);

  private RegexFunctions() {}

  static void addTo(Library library) {
    add(library, "regexp_like", 2, BOOLEAN, (matcher, a) -> matcher.find());
    add(library, "regexp_substr", 2, TEXT, (matcher, a) -> matcher.find() ? matcher.group() : null);
    add(library, "regexp_count", 2, INT, (matcher, a) -> matcher.results().count());
    add(library, "regexp_replace", 3, TEXT, RegexFunctions::replace);
    library.add(
        "substring",
        call -> {
          Search search = new Search();
          return call.count() != 2 || !call.type(1).kind().isText()
              ? null
              : new ScalarFunction(
                  List.of(TEXT, TEXT), TEXT, a -> search.run(a, "", RegexFunctions::firstGroup));
        });
  }

  private static @Nullable String firstGroup(Matcher matcher, Arguments unused) {
    return matcher.find() ? matcher.group(Math.min(1, matcher.groupCount())) : null;
  }

  /** A function of a text, a pattern and perhaps more, after which flags may follow. */
  private static void add(Library library, String name, int required, DataType result, Use use) {
    library.add(
        name,
        call -> {
          Search search = new Search();
          return call.count() < required || call.count() > required + 1
              ? null
              : new ScalarFunction(
                  Collections.nCopies(call.count(), TEXT),
                  result,
                  a -> search.run(a, a.text(required, ""), use));
        });
  }

  private static String replace(Matcher matcher, Arguments a) {
    String replacement =
        REPLACEMENT_SYMBOL
            .matcher(a.text(2))
            .replaceAll(symbol -> Matcher.quoteReplacement(inJava(symbol.group(), matcher)));
    boolean all = a.text(3, "").contains("g");
    StringBuilder result = new StringBuilder();
    for (boolean found = matcher.find(); found; found = all && matcher.find()) {
      matcher.appendReplacement(result, replacement);
      TextFunctions.checkLength(result.length());
    }
    return matcher.appendTail(result).toString();
  }

  /** SQL writes a group as \1 and the whole match as \&amp;, and $ is no more than itself. */
  private static String inJava(String symbol, Matcher matcher) {
    char last = symbol.charAt(symbol.length() - 1);
    if (last >= '1' && last <= '9') {
      return last - '0' <= matcher.groupCount() ? "$" + last : "";
    }
    return last == '&' ? "$0" : Matcher.quoteReplacement(last == '\\' ? "\\" : symbol);
  }

  private interface Use {
    @Nullable Object apply(Matcher matcher, Arguments arguments);
  }

  private record Compiled(String source, String flags, Pattern pattern) {}

  /** One call in a statement. Its pattern is nearly always the same, so the last one is kept. */
  private static final class Search {
    private volatile @Nullable Compiled last;

    @Nullable Object run(Arguments a, String flags, Use use) {
      Compiled compiled = last;
      if (compiled == null
          || !compiled.source().equals(a.text(1))
          || !compiled.flags().equals(flags)) {
        compiled = new Compiled(a.text(1), flags, compile(a.text(1), flags));
        last = compiled;
      }
      try {
        return use.apply(compiled.pattern().matcher(new Metered(a.text(0))), a);
      } catch (StackOverflowError e) {
        // java.util.regex recurses once for each repetition of a group.
        throw tooCostly();
      }
    }
  }

  private static Pattern compile(String source, String flags) {
    if (source.length() > MAX_PATTERN_LENGTH) {
      throw Failure.LIMIT.because(
          "A regular expression may have at most " + MAX_PATTERN_LENGTH + " characters.");
    }
    int options = Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS;
    for (int i = 0; i < flags.length(); i++) {
      options =
          switch (flags.charAt(i)) {
            case 'i' -> options | Pattern.CASE_INSENSITIVE;
            case 'c' -> options & ~Pattern.CASE_INSENSITIVE;
            case 'm', 'n' -> (options | Pattern.MULTILINE) & ~Pattern.DOTALL;
            case 'g' -> options;
            default ->
                throw Failure.INVALID_ARGUMENT.because(
                    "Unknown flags " + ValueText.describe(flags) + ". Use c, g, i, m or n.");
          };
    }
    try {
      return Pattern.compile(POSIX_CLASS.matcher(source).replaceAll("\\\\p{Is$1}"), options);
    } catch (PatternSyntaxException e) {
      throw Failure.INVALID_ARGUMENT.because(
          "Invalid regular expression "
              + ValueText.describe(source)
              + ": "
              + e.getDescription()
              + ".",
          e);
    }
  }

  private static DbException tooCostly() {
    return Failure.LIMIT.because(
        "The regular expression backtracks too much on this text. Simplify it.");
  }

  /** Text that ends a match whose backtracking runs away. */
  private static final class Metered implements CharSequence {
    private final String text;
    private long steps;

    Metered(String text) {
      this.text = text;
      steps = FREE_STEPS + STEPS_PER_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--steps < 0) {
        throw tooCostly();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
