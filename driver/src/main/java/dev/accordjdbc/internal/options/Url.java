package dev.accordjdbc.internal.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a URL. No message from here repeats text that could be part of a password.
 *
 * @param hosts unresolved
 * @param options values as text, with escapes decoded
 */
record Url(
    List<InetSocketAddress> hosts, @Nullable String keyspace, Map<Option<?>, String> options) {
  static final String SCHEME = "jdbc:accord:";

  private static final int DEFAULT_PORT = 9042;
  private static final int MAX_LENGTH = 16_384;
  private static final Pattern HOST =
      Pattern.compile(
          "(?:\\[([0-9a-fA-F.]*:[0-9a-fA-F:.]*(?:%\\w+)?)]|(\\w[\\w.-]*))(?::([^:]*))?");
  private static final Pattern KEYSPACE = Pattern.compile("(\\w+)|\"(\\w+)\"");

  /** Credentials before the host, with a question mark in the password. */
  private static final Pattern USER_INFO = Pattern.compile("^[^?]*+\\?[^=@]*+@");

  /** ING's separator, except where it marks an international domain name. */
  private static final Pattern DASHES = Pattern.compile("(?<!\\bxn)--");

  static boolean accepts(String url) {
    return trim(url).regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  static Url parse(String url) {
    if (url.length() > MAX_LENGTH) {
      throw invalid("it is longer than " + MAX_LENGTH + " characters");
    }
    String text = trim(url);
    if (!accepts(text) || !text.startsWith("//", SCHEME.length())) {
      throw invalid("it does not start with " + SCHEME + "//");
    }
    String[] addressAndQuery = text.substring(SCHEME.length() + 2).split("\\?", 2);
    String address = addressAndQuery[0];
    if (address.contains("@") || USER_INFO.matcher(text).find()) {
      throw invalid("credentials go in the options user and password, not before the host");
    }
    if (address.contains(";") || address.contains("&") || address.contains("=")) {
      throw invalid("options start with ? and are separated by &");
    }
    String[] hostsAndPath = address.split("/", 2);
    return new Url(
        hosts(hostsAndPath[0]),
        hostsAndPath.length == 1 ? null : keyspace(hostsAndPath[1]),
        options(addressAndQuery.length == 1 ? "" : addressAndQuery[1]));
  }

  /** Drops what a file or an editor leaves around a pasted URL. */
  private static String trim(String url) {
    return (url.startsWith("\uFEFF") ? url.substring(1) : url).strip();
  }

  private static List<InetSocketAddress> hosts(String text) {
    List<InetSocketAddress> hosts = new ArrayList<>();
    for (String group : text.isBlank() ? new String[0] : text.split(",", -1)) {
      // In ING's form a--b:9142 the last port stands for all.
      String[] members = DASHES.split(group, -1);
      int port = host(members[members.length - 1], DEFAULT_PORT).getPort();
      for (String member : members) {
        hosts.add(host(member, port));
      }
    }
    return hosts.stream().distinct().toList();
  }

  private static InetSocketAddress host(String text, int defaultPort) {
    Matcher matcher = HOST.matcher(text.strip());
    if (!matcher.matches()) {
      throw invalid(
          text.isBlank()
              ? "a host is empty"
              : "a host must be an ASCII name, an IPv4 address or an IPv6 address in brackets");
    }
    String host = requireNonNullElse(matcher.group(1), matcher.group(2)).toLowerCase(Locale.ROOT);
    String digits = requireNonNullElse(matcher.group(3), String.valueOf(defaultPort));
    int port = digits.matches("\\d{1,5}") ? Integer.parseInt(digits) : 0;
    if (port < 1 || port > 65_535) {
      throw invalid("the port of " + quote(host) + " is not a number from 1 to 65535");
    }
    return InetSocketAddress.createUnresolved(host, port);
  }

  private static @Nullable String keyspace(String path) {
    String text =
        decode(path.endsWith("/") ? path.substring(0, path.length() - 1) : path, "the keyspace")
            .strip();
    if (text.isEmpty()) {
      return null;
    }
    Matcher matcher = KEYSPACE.matcher(text);
    if (!matcher.matches()) {
      throw invalid("a keyspace name holds only ASCII letters, digits and underscores");
    }
    return matcher.group(1) != null ? text.toLowerCase(Locale.ROOT) : matcher.group(2);
  }

  private static Map<Option<?>, String> options(String query) {
    Map<Option<?>, String> options = new LinkedHashMap<>();
    boolean afterSecret = false;
    for (String pair : query.split("&", -1)) {
      if (pair.isBlank()) {
        continue;
      }
      String[] nameAndValue = pair.split("=", 2);
      Option<?> option = OptionNames.find(nameAndValue[0]);
      if (option == null) {
        if (pair.startsWith("amp;")) {
          throw invalid("options are separated by &, not &amp;");
        }
        // Text such as password:secret is cut where it stops being a name.
        String name = nameAndValue[0].strip().split("[^\\p{L}\\p{N}_.-]", 2)[0];
        if (OptionNames.find(name) != null) {
          throw invalid("option " + name + " has no value");
        }
        if (afterSecret && !OptionNames.isMistake(nameAndValue[0])) {
          throw invalid(
              "what follows the password is no known option; write & in a password as %26");
        }
        throw OptionNames.unknown(name);
      }
      if (nameAndValue.length == 1) {
        throw invalid("option " + option + " has no value");
      }
      String value = decode(nameAndValue[1], "option " + option);
      String earlier = options.put(option, value);
      if (earlier != null && !earlier.equals(value)) {
        throw invalid("option " + option + " is given twice, with different values");
      }
      afterSecret |= option.isSecret();
    }
    return options;
  }

  private static String decode(String text, String what) {
    try {
      // A plus is a plus: passwords are often Base64.
      String decoded = URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
      if (decoded.indexOf('\uFFFD') >= 0) {
        throw invalid(what + " is not UTF-8");
      }
      return decoded;
    } catch (IllegalArgumentException e) {
      throw invalid(what + " has a % that starts no escape; write % as %25");
    }
  }

  /** The URL without its secrets. */
  @Override
  public String toString() {
    String path =
        keyspace == null
            ? ""
            : "/"
                + (keyspace.equals(keyspace.toLowerCase(Locale.ROOT))
                    ? keyspace
                    : "%22" + keyspace + "%22");
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    options.forEach(
        (option, value) -> {
          if (!option.isSecret()) {
            query.add(
                option
                    + "="
                    + URLEncoder.encode(value, UTF_8)
                        .replace("+", "%20")
                        .replace("%2F", "/")
                        .replace("%2C", ","));
          }
        });
    return SCHEME + "//" + hosts.stream().map(Url::format).collect(joining(",")) + path + query;
  }

  private static String format(InetSocketAddress host) {
    String name = host.getHostString();
    return (name.contains(":") ? "[" + name + "]" : name) + ":" + host.getPort();
  }

  /** A user's text, short and on one line. */
  static String quote(String text) {
    String shown = text.length() > 40 ? text.substring(0, 40) + "..." : text;
    return '"' + shown.replaceAll("\\p{C}", "?") + '"';
  }

  static DbException invalid(String cause) {
    return Failure.CANNOT_CONNECT.because(
        "Invalid URL: "
            + cause
            + ". The form is "
            + SCHEME
            + "//host[:port][,host[:port]...][/keyspace][?option=value&...].");
  }
}
