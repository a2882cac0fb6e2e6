package dev.accordjdbc.testkit;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Addresses as {@code host:port} text. */
final class Addresses {
  private static final int DEFAULT_PORT = 9042;
  private static final Pattern ADDRESS =
      Pattern.compile("(\\[[0-9a-fA-F:.]+]|[\\w.-]+)(?::(\\d{1,5}))?");

  private Addresses() {}

  static String format(InetSocketAddress address) {
    String host =
        address.isUnresolved() ? address.getHostString() : address.getAddress().getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }

  /** Reads {@code host[:port]}, with several separated by commas. */
  static List<InetSocketAddress> parse(String property, String text) {
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (String part : text.split(",", -1)) {
      Matcher matcher = ADDRESS.matcher(part.strip());
      int port =
          !matcher.matches()
              ? 0
              : matcher.group(2) == null ? DEFAULT_PORT : Integer.parseInt(matcher.group(2));
      if (port < 1 || port > 65_535) {
        // The text is not repeated: it could be a URL with a password.
        throw new IllegalArgumentException(property + " must be host[:port][,host[:port]...].");
      }
      addresses.add(new InetSocketAddress(matcher.group(1), port));
    }
    return List.copyOf(addresses);
  }
}
