package dev.accordjdbc.internal.dialect.type;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.CqlText;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as text that people can read and that reads back as the same value, in any locale. */
public final class ValueText {
  private static final int QUOTED_LENGTH = 60;
  private static final Pattern PLAIN_FIELD_NAME = Pattern.compile("[a-z][a-z0-9_]*");

  private ValueText() {}

  /**
   * A scalar without quotes, and anything else as its CQL literal. The type only supplies the names
   * of fields, and may be UNKNOWN.
   */
  public static String format(Object value, DataType type) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof BigDecimal decimal) {
      return Numbers.format(decimal);
    }
    if (value instanceof Instant instant) {
      return Temporals.format(instant) + "Z";
    }
    if (value instanceof LocalTime time) {
      return Temporals.format(time);
    }
    if (value instanceof ByteBuffer bytes) {
      return "0x" + Bytes.toHex(bytes);
    }
    if (value instanceof InetAddress address) {
      return address.getHostAddress();
    }
    if (value instanceof Collection || value instanceof Map || value instanceof Fields) {
      return composite(value, type, false);
    }
    return value.toString();
  }

  /** The value of the type that the text spells. */
  public static Object parse(String text, DataType type) {
    return type.arguments().isEmpty()
        ? ScalarParser.parse(text, type)
        : LiteralParser.parse(text, type);
  }

  /** The value as a CQL literal, which the server reads as exactly this value. */
  public static String literal(@Nullable Object value, DataType type) {
    return term(value, type, true);
  }

  /** The start of a value, for a message. */
  public static String describe(Object value) {
    return value instanceof String text ? quoted(text) : shortened(format(value, DataType.UNKNOWN));
  }

  static String quoted(String text) {
    return CqlText.string(shortened(text));
  }

  private static String shortened(String text) {
    return text.length() <= QUOTED_LENGTH ? text : text.substring(0, QUOTED_LENGTH) + "...";
  }

  private static String term(@Nullable Object value, DataType type, boolean forServer) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof Collection || value instanceof Map || value instanceof Fields) {
      return composite(value, type, forServer);
    }
    if (forServer && value instanceof Instant instant) {
      return Long.toString(instant.toEpochMilli());
    }
    if (forServer
        && value instanceof LocalDate date
        && (date.getYear() < 1 || date.getYear() > 9999)) {
      return Long.toString(date.toEpochDay() - Integer.MIN_VALUE);
    }
    if (value instanceof BigDecimal decimal && decimal.scale() < 0) {
      return decimal.toString();
    }
    String text = format(value, type);
    boolean quoted =
        value instanceof String || value instanceof Temporal || value instanceof InetAddress;
    return quoted ? CqlText.string(text) : text;
  }

  private static String composite(Object value, DataType type, boolean forServer) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(
              e ->
                  term(e.getKey(), part(type, 0), forServer)
                      + ": "
                      + term(e.getValue(), part(type, 1), forServer))
          .collect(joining(", ", "{", "}"));
    }
    if (value instanceof Collection<?> elements) {
      boolean set = value instanceof Set;
      return elements.stream()
          .map(element -> term(element, part(type, 0), forServer))
          .collect(joining(", ", set ? "{" : "[", set ? "}" : "]"));
    }
    Fields fields = (Fields) value;
    boolean named = type.kind() == Kind.UDT;
    StringJoiner text = named ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ", "(", ")");
    for (int i = 0; i < fields.values().size(); i++) {
      String label = named ? fieldName(type.fieldNames().get(i), forServer) + ": " : "";
      text.add(label + term(fields.get(i), part(type, i), forServer));
    }
    return text.toString();
  }

  private static String fieldName(String name, boolean forServer) {
    return !forServer && PLAIN_FIELD_NAME.matcher(name).matches() ? name : CqlText.name(name);
  }

  private static DataType part(DataType type, int index) {
    return index < type.arguments().size() ? type.arguments().get(index) : DataType.UNKNOWN;
  }
}
