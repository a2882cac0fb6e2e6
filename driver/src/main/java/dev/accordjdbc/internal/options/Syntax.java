package dev.accordjdbc.internal.options;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * How one kind of option value is written.
 *
 * @param expected what a valid value looks like, for messages
 * @param choices every valid value, if there are few
 * @param parser throws {@link IllegalArgumentException} for text that is not valid
 */
record Syntax<T>(String expected, List<String> choices, Function<String, T> parser) {
  private static final Duration LONGEST = Duration.ofDays(1);

  static final Syntax<String> TEXT = new Syntax<>("text", List.of(), String::strip);

  /** Kept as given, since a password may begin or end with a space. */
  static final Syntax<String> SECRET = new Syntax<>("a password", List.of(), text -> text);

  static final Syntax<Path> PATH =
      new Syntax<>("a path", List.of(), text -> Path.of(text.strip()).toAbsolutePath().normalize());

  static final Syntax<Boolean> FLAG = oneOf(List.of(true, false), String::valueOf);

  static final Syntax<Set<String>> NAMES =
      new Syntax<>("names separated by commas", List.of(), Syntax::names);

  static final Syntax<List<String>> CLASSES =
      new Syntax<>("class names separated by commas", List.of(), Syntax::classes);

  static final Syntax<Duration> DURATION =
      new Syntax<>(
          "a time from 1ms to 24h, such as 500ms or 12s; a bare number is milliseconds",
          List.of(),
          Syntax::duration);

  static final Syntax<Long> BYTES =
      new Syntax<>("a size of at least 1KiB, such as 65536 or 4MiB", List.of(), Syntax::bytes);

  static Syntax<Integer> number(int min, int max) {
    return new Syntax<>(
        "a whole number from " + min + " to " + max,
        List.of(),
        text -> {
          int value = Integer.parseInt(text.strip());
          return valid(value, value >= min && value <= max);
        });
  }

  static <T> Syntax<T> oneOf(List<T> values, Function<T, String> spelling) {
    List<String> choices = values.stream().map(spelling).toList();
    return new Syntax<>(
        "one of " + String.join(", ", choices),
        choices,
        text ->
            values.stream()
                .filter(value -> fold(spelling.apply(value)).equals(fold(text)))
                .findFirst()
                .orElseThrow(IllegalArgumentException::new));
  }

  /** A name without what people write differently: letter case, spaces, dashes and underscores. */
  static String fold(String name) {
    return name.strip().replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
  }

  private static Set<String> names(String text) {
    Set<String> names =
        Arrays.stream(text.split(",", -1))
            .map(name -> name.strip().toLowerCase(Locale.ROOT))
            .filter(name -> !name.isEmpty())
            .collect(Collectors.toUnmodifiableSet());
    return valid(names, names.stream().noneMatch(name -> name.matches("(?s).*[;=\"'].*")));
  }

  private static List<String> classes(String text) {
    List<String> names =
        Arrays.stream(text.split(",", -1))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    return valid(
        names, names.stream().allMatch(name -> name.matches("[\\p{javaJavaIdentifierPart}.]+")));
  }

  private static Duration duration(String text) {
    Duration value = withUnit(text, config -> config.getDuration("value"));
    return valid(value, value.toMillis() >= 1 && value.compareTo(LONGEST) <= 0);
  }

  private static Long bytes(String text) {
    long value = withUnit(text, config -> config.getBytes("value"));
    return valid(value, value >= 1024);
  }

  /** Reads units as the Java driver's own configuration does. */
  private static <T> T withUnit(String text, Function<Config, T> getter) {
    try {
      return getter.apply(
          ConfigFactory.parseMap(Map.of("value", valid(text, text.length() <= 40))));
    } catch (ConfigException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static <T> T valid(T value, boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
    return value;
  }
}
