package dev.accordjdbc.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Names for what the driver creates beside a user's table. */
public final class DriverNames {
  /** Cassandra 5 takes no longer name for a table or an index. */
  private static final int MAX_LENGTH = 48;

  private DriverNames() {}

  /** The name of a driver's table or index that belongs to the given things. */
  public static String of(String purpose, String... owners) {
    return ClusterCatalog.DRIVER_PREFIX + purpose + "_" + hash(String.join("\0", owners)) + "_v1";
  }

  /** The name itself if the server takes it, or else its start and a hash of it. */
  public static String legal(String name) {
    if (name.length() <= MAX_LENGTH && name.matches("\\w+")) {
      return name;
    }
    String hash = "_" + hash(name);
    String start = name.replaceAll("\\W", "_");
    return start.substring(0, Math.min(start.length(), MAX_LENGTH - hash.length())) + hash;
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  private static String hash(String text) {
    return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)), 0, 8);
  }
}
