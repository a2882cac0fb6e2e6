package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BOOLEAN;
import static dev.accordjdbc.internal.dialect.type.DataType.INT;
import static dev.accordjdbc.internal.dialect.type.DataType.TEXT;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.function.ScalarFunction.Trait;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Functions of text. Positions count code points, from 1. */
final class TextFunctions {
  /** The longest text that a function builds. Cassandra's default limit for a write is 16 MiB. */
  static final int MAX_LENGTH = 1 << 24;

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private TextFunctions() {}

  static void addTo(Library library) {
    library
        .define("length char_length character_length len", TEXT)
        .returns(INT, a -> length(a.text(0)));
    library.define("upper ucase", TEXT).returns(TEXT, a -> a.text(0).toUpperCase(Locale.ROOT));
    library.define("lower lcase", TEXT).returns(TEXT, a -> a.text(0).toLowerCase(Locale.ROOT));
    library
        .define("initcap", TEXT)
        .returns(TEXT, a -> WORD.matcher(a.text(0)).replaceAll(word -> capitalized(word.group())));
    library
        .define("reverse", TEXT)
        .returns(TEXT, a -> new StringBuilder(a.text(0)).reverse().toString());
    library
        .define("ascii unicode", TEXT)
        .returns(INT, a -> a.text(0).isEmpty() ? 0 : a.text(0).codePointAt(0));
    library.define("chr char", INT).returns(TEXT, a -> character(a.integer(0)));
    library.add("to_hex", call -> call.count() == 1 ? toHex(NumberFunctions.bitsType(call)) : null);
    addJoining(library);
    addCutting(library);
    addSearching(library);
  }

  private static void addJoining(Library library) {
    library.define("||", TEXT, TEXT).returns(TEXT, a -> join("", a.present(0)));
    library
        .define("concat", TEXT)
        .repeating()
        .returns(TEXT, a -> join("", a.present(0)), Trait.SEES_NULL);
    library
        .define("concat_ws", TEXT, TEXT)
        .repeating()
        .returns(
            TEXT,
            a -> a.nullable(0) == null ? null : join(a.text(0), a.present(1)),
            Trait.SEES_NULL);
    library.define("repeat", TEXT, INT).returns(TEXT, a -> repeat(a.text(0), a.integer(1)));
    library.define("space", INT).returns(TEXT, a -> repeat(" ", a.integer(0)));
    library
        .define("lpad", TEXT, INT)
        .optional(TEXT)
        .returns(TEXT, a -> padding(a) + slice(a.text(0), 0, a.integer(1)));
    library
        .define("rpad", TEXT, INT)
        .optional(TEXT)
        .returns(TEXT, a -> slice(a.text(0), 0, a.integer(1)) + padding(a));
    library
        .define("overlay", TEXT, TEXT, INT)
        .optional(INT)
        .returns(
            TEXT,
            a -> overlay(a.text(0), a.text(1), a.integer(2), a.integer(3, length(a.text(1)))));
    library
        .define("insert", TEXT, INT, INT, TEXT)
        .returns(TEXT, a -> overlay(a.text(0), a.text(3), a.integer(1), a.integer(2)));
  }

  private static void addCutting(Library library) {
    library
        .define("substring substr", TEXT, INT)
        .optional(INT)
        .returns(TEXT, a -> slice(a.text(0), a.whole(1) - 1, substringEnd(a)));
    library
        .define("left", TEXT, INT)
        .returns(
            TEXT,
            a -> slice(a.text(0), 0, a.whole(1) < 0 ? length(a.text(0)) + a.whole(1) : a.whole(1)));
    library
        .define("right", TEXT, INT)
        .returns(
            TEXT,
            a ->
                slice(
                    a.text(0),
                    a.whole(1) < 0 ? -a.whole(1) : length(a.text(0)) - a.whole(1),
                    Long.MAX_VALUE));
    library.define("trim btrim", TEXT).optional(TEXT).returns(TEXT, a -> trim(a, true, true));
    library.define("ltrim", TEXT).optional(TEXT).returns(TEXT, a -> trim(a, true, false));
    library.define("rtrim", TEXT).optional(TEXT).returns(TEXT, a -> trim(a, false, true));
    library
        .define("split_part", TEXT, TEXT, INT)
        .returns(TEXT, a -> part(split(a.text(0), a.text(1)), a.integer(2)));
  }

  private static void addSearching(Library library) {
    library
        .define("position locate", TEXT, TEXT)
        .optional(INT)
        .returns(INT, a -> position(a.text(0), a.text(1), a.integer(2, 1)));
    library.define("strpos instr", TEXT, TEXT).returns(INT, a -> position(a.text(1), a.text(0), 1));
    library
        .define("starts_with", TEXT, TEXT)
        .returns(BOOLEAN, a -> a.text(0).startsWith(a.text(1)));
    library
        .define("replace", TEXT, TEXT)
        .optional(TEXT)
        .returns(TEXT, a -> join(a.text(2, ""), split(a.text(0), a.text(1)).stream()));
    library.define("translate", TEXT, TEXT, TEXT).returns(TEXT, TextFunctions::translate);
  }

  static void checkLength(long length) {
    if (length > MAX_LENGTH) {
      throw Failure.LIMIT.because(
          "A function may build a value of at most " + MAX_LENGTH + " characters or bytes.");
    }
  }

  /** Where substring(value, from [, count]) ends, counted from 0. */
  static long substringEnd(Arguments a) {
    if (a.integer(2, 0) < 0) {
      throw Failure.INVALID_ARGUMENT.because("The length of a substring cannot be negative.");
    }
    return a.count() > 2 ? a.whole(1) - 1 + a.whole(2) : Long.MAX_VALUE;
  }

  static String join(String separator, Stream<?> parts) {
    StringJoiner joined = new StringJoiner(separator);
    parts.forEach(part -> checkLength(joined.add((String) part).length()));
    return joined.toString();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** The code points between two indexes from 0, either of which may lie outside the text. */
  private static String slice(String text, long from, long to) {
    long start = Math.max(from, 0);
    long end = Math.min(to, length(text));
    return start >= end
        ? ""
        : text.substring(
            text.offsetByCodePoints(0, (int) start), text.offsetByCodePoints(0, (int) end));
  }

  /** A negative number has as many bits as its type. */
  private static ScalarFunction toHex(DataType type) {
    return new ScalarFunction(
        List.of(type),
        TEXT,
        a -> type.equals(INT) ? Integer.toHexString(a.integer(0)) : Long.toHexString(a.whole(0)));
  }

  private static String capitalized(String word) {
    return Character.toString(Character.toTitleCase(word.codePointAt(0)))
        + slice(word, 1, Long.MAX_VALUE).toLowerCase(Locale.ROOT);
  }

  private static String character(int codePoint) {
    if (!Character.isValidCodePoint(codePoint)) {
      throw Failure.INVALID_ARGUMENT.because(codePoint + " is not a Unicode code point.");
    }
    return Character.toString(codePoint);
  }

  private static String repeat(String text, long times) {
    checkLength(text.length() * times);
    return text.repeat((int) Math.max(times, 0));
  }

  private static String padding(Arguments a) {
    String fill = a.text(2, " ");
    long missing = a.whole(1) - length(a.text(0));
    return fill.isEmpty()
        ? ""
        : slice(repeat(fill, (missing + length(fill) - 1) / length(fill)), 0, missing);
  }

  private static String overlay(String text, String insert, long from, long count) {
    if (from < 1) {
      throw Failure.INVALID_ARGUMENT.because("Positions in text start at 1.");
    }
    return join(
        "",
        Stream.of(slice(text, 0, from - 1), insert, slice(text, from - 1 + count, Long.MAX_VALUE)));
  }

  private static String trim(Arguments a, boolean leading, boolean trailing) {
    String text = a.text(0);
    String unwanted = a.text(1, " ");
    int start = 0;
    int end = text.length();
    while (leading && start < end && unwanted.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (trailing && start < end && unwanted.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  static List<String> split(String text, String separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int at;
        !separator.isEmpty() && (at = text.indexOf(separator, start)) >= 0;
        start = at + separator.length()) {
      parts.add(text.substring(start, at));
    }
    parts.add(text.substring(start));
    return parts;
  }

  private static String part(List<String> parts, int number) {
    if (number == 0) {
      throw Failure.INVALID_ARGUMENT.because("split_part counts from 1, or from -1 at the end.");
    }
    int index = number > 0 ? number - 1 : parts.size() + number;
    return index >= 0 && index < parts.size() ? parts.get(index) : "";
  }

  private static int position(String needle, String text, int from) {
    if (from > length(text) + 1) {
      return 0;
    }
    int at = text.indexOf(needle, text.offsetByCodePoints(0, Math.max(from, 1) - 1));
    return at < 0 ? 0 : text.codePointCount(0, at) + 1;
  }

  private static String translate(Arguments a) {
    int[] from = a.text(1).codePoints().toArray();
    int[] to = a.text(2).codePoints().toArray();
    Map<Integer, String> replacements = new HashMap<>();
    for (int i = 0; i < from.length; i++) {
      replacements.putIfAbsent(from[i], i < to.length ? Character.toString(to[i]) : "");
    }
    return a.text(0)
        .codePoints()
        .mapToObj(c -> replacements.getOrDefault(c, Character.toString(c)))
        .collect(joining());
  }
}
