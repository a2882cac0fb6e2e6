package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.Failure;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Reads the text of one value that has no parts. */
final class ScalarParser {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
  private static final Pattern IPV6 = Pattern.compile("\\p{XDigit}{0,4}:[\\p{XDigit}:.]{1,44}");

  private ScalarParser() {}

  static Object parse(String text, DataType type) {
    Kind kind = type.kind();
    if (kind.isNumber()) {
      return number(text, type);
    }
    return switch (kind) {
      case BOOLEAN -> truth(text);
      case BLOB, CUSTOM -> bytes(text);
      case UUID, TIMEUUID -> Conversions.convert(uuid(text), type);
      case DATE -> Temporals.date(Temporals.parseDateTime(text, ZoneOffset.UTC).toLocalDate());
      case TIME -> Temporals.parseTime(text);
      case TIMESTAMP ->
          Temporals.timestamp(Temporals.parseDateTime(text, ZoneOffset.UTC).toInstant());
      case DURATION -> IntervalText.parse(text);
      case INET -> address(text);
      default -> Conversions.convert(text, type);
    };
  }

  private static Object number(String text, DataType type) {
    Number number = Numbers.parse(text);
    Object converted = Conversions.convert(number, type);
    if (type.kind().isInteger() && Numbers.compare(number, (Number) converted) != 0) {
      throw Failure.INVALID_CAST.because(ValueText.quoted(text) + " is not an integer.");
    }
    // A decimal has no negative zero.
    if (!type.kind().isExact()
        && ((Number) converted).doubleValue() == 0
        && text.strip().startsWith("-")) {
      return Conversions.convert(-0.0, type);
    }
    return converted;
  }

  private static boolean truth(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1" -> true;
      case "false", "f", "no", "n", "off", "0" -> false;
      default ->
          throw Failure.INVALID_CAST.because(
              ValueText.quoted(text) + " is not a boolean. Write true or false.");
    };
  }

  private static ByteBuffer bytes(String text) {
    String hex = text.strip();
    String problem =
        ValueText.quoted(text) + " is not a blob. Write 0x and two hex digits for each byte.";
    if (!hex.regionMatches(true, 0, "0x", 0, 2) && !hex.startsWith("\\x")) {
      throw Failure.INVALID_CAST.because(problem);
    }
    try {
      return ByteBuffer.wrap(HexFormat.of().parseHex(hex.substring(2)));
    } catch (IllegalArgumentException e) {
      throw Failure.INVALID_CAST.because(problem, e);
    }
  }

  private static UUID uuid(String text) {
    String hex = text.strip();
    if (!UUID_TEXT.matcher(hex).matches()) {
      throw Failure.INVALID_CAST.because(ValueText.quoted(text) + " is not a uuid.");
    }
    return Bytes.toUuid(ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace("-", ""))));
  }

  /** Only numeric addresses get as far as the JDK, which would look up anything else in DNS. */
  @SuppressWarnings("AddressSelection") // A literal has one address.
  private static InetAddress address(String text) {
    String address = text.strip();
    String problem = ValueText.quoted(text) + " is not an IPv4 or IPv6 address.";
    boolean ipv4 = IPV4.matcher(address).matches();
    if (!ipv4 && !IPV6.matcher(address).matches()) {
      throw Failure.INVALID_CAST.because(problem);
    }
    try {
      return InetAddress.getByName(ipv4 ? address : "[" + address + "]");
    } catch (UnknownHostException e) {
      throw Failure.INVALID_CAST.because(problem, e);
    }
  }
}
