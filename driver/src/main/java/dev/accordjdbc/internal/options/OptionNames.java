package dev.accordjdbc.internal.options;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds options by name, and explains the names that are none. */
final class OptionNames {
  private static final Map<String, Option<?>> BY_NAME = new HashMap<>();
  private static final Pattern ASSIGNMENT = Pattern.compile("(?<![A-Za-z])([A-Za-z]++)=");

  private static final String USE_CONFIG_FILE =
      "Set it in the Java driver's configuration file, and name that with configFile.";
  private static final String USE_AUTH_PROVIDER =
      "Name an advanced.auth-provider in the Java driver's configuration file, and that with configFile.";

  /** Options of ING's Cassandra wrapper that have no counterpart, with what to do instead. */
  private static final Map<String, String> REPLACED =
      Map.ofEntries(
          Map.entry("loadbalancing", USE_CONFIG_FILE),
          Map.entry("reconnection", USE_CONFIG_FILE),
          Map.entry("sslenginefactory", USE_CONFIG_FILE),
          Map.entry("usekrb5", USE_AUTH_PROVIDER),
          Map.entry("useawssigv4", USE_AUTH_PROVIDER),
          Map.entry("awsregion", USE_AUTH_PROVIDER),
          Map.entry("awssecretname", USE_AUTH_PROVIDER),
          Map.entry("awssecretregion", USE_AUTH_PROVIDER),
          Map.entry(
              "activeprofile",
              "Move the profile's settings to the top level of the configuration file."),
          Map.entry("retry", "Remove it: another retry policy could apply a write twice."),
          Map.entry("compliancemode", "Remove it: Liquibase and Flyway need no special mode."),
          Map.entry("debug", "Set the logger dev.accordjdbc to DEBUG instead."));

  static {
    Option.all().forEach(option -> BY_NAME.put(Syntax.fold(option.name()), option));
    // Other drivers' names for TLS: ignoring one would send the password in the clear.
    BY_NAME.put("ssl", Option.ENABLE_SSL);
    BY_NAME.put("usessl", Option.ENABLE_SSL);
    BY_NAME.put("username", Option.USER);
  }

  private OptionNames() {}

  static @Nullable Option<?> find(String name) {
    return BY_NAME.get(Syntax.fold(name));
  }

  /** Whether the text holds an option's name followed by an equals sign. */
  static boolean anyAssignedIn(String text) {
    return text.toLowerCase(Locale.ROOT).contains("password=")
        || ASSIGNMENT.matcher(text).results().anyMatch(match -> find(match.group(1)) != null);
  }

  /** Whether a name that is no option was still meant for this driver, not for a tool or pool. */
  static boolean isMistake(String name) {
    return nearest(name).isPresent()
        || (REPLACED.containsKey(Syntax.fold(name)) && !name.equalsIgnoreCase("debug"));
  }

  static DbException unknown(String name) {
    String remedy = REPLACED.get(Syntax.fold(name));
    if (remedy != null) {
      return Failure.CANNOT_CONNECT.because(
          "Option " + Url.quote(name) + " is not supported. " + remedy);
    }
    return Failure.CANNOT_CONNECT.because(
        "Unknown option "
            + Url.quote(name)
            + ". "
            + nearest(name)
                .map(option -> "Did you mean " + option + "?")
                .orElseGet(
                    () ->
                        "The options are "
                            + Option.all().stream().map(Option::name).collect(joining(", "))
                            + "."));
  }

  private static Optional<Option<?>> nearest(String name) {
    String folded = Syntax.fold(name);
    return Option.all().stream()
        .filter(option -> isSlip(folded, Syntax.fold(option.name())))
        .findFirst();
  }

  /** Whether two names are the same but for one letter, or two adjacent ones in a long name. */
  private static boolean isSlip(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int head = 0;
    while (head < shorter && a.charAt(head) == b.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && a.charAt(a.length() - 1 - tail) == b.charAt(b.length() - 1 - tail)) {
      tail++;
    }
    return Math.max(a.length(), b.length()) - head - tail <= (shorter > 6 ? 2 : 1);
  }
}
