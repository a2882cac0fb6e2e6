package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads types as CQL and {@code system_schema} write them. */
public final class CqlTypes {
  /** How deeply types may nest. */
  public static final int MAX_DEPTH = 64;

  private static final Map<String, DataType> SCALARS = scalars();
  private static final String DELIMITERS = "<>,. \t\r\n";

  private final TextCursor cursor;
  private final Function<String, @Nullable DataType> userTypes;

  private CqlTypes(TextCursor cursor, Function<String, @Nullable DataType> userTypes) {
    this.cursor = cursor;
    this.userTypes = userTypes;
  }

  /**
   * The type that the text names.
   *
   * @param userTypes finds a user-defined type by its exact name without a keyspace, or gives null
   */
  public static DataType parse(String text, Function<String, @Nullable DataType> userTypes) {
    TextCursor cursor = new TextCursor(text, Failure.SYNTAX, () -> "a type");
    DataType type = new CqlTypes(cursor, userTypes).type(0);
    cursor.expectEnd();
    return type;
  }

  /** The built-in type without parts that has this lower-case name, or null. */
  public static @Nullable DataType scalar(String name) {
    return SCALARS.get(name);
  }

  static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw Failure.LIMIT.because("Types may nest at most " + MAX_DEPTH + " deep.");
    }
  }

  private DataType type(int depth) {
    checkDepth(depth);
    if (cursor.at('\'')) {
      return DataType.custom(cursor.quoted('\''));
    }
    boolean quoted = cursor.at('"');
    String name = name();
    if (cursor.accept('.')) {
      return userType(name());
    }
    if (!quoted && cursor.accept('<')) {
      DataType type = withParts(name, depth + 1);
      cursor.expect('>');
      return type;
    }
    DataType scalar = quoted ? null : scalar(name);
    return scalar != null ? scalar : userType(name);
  }

  private DataType withParts(String name, int depth) {
    DataType first = type(depth);
    return switch (name) {
      case "frozen" -> first.freeze();
      case "list" -> DataType.of(Kind.LIST, first);
      case "set" -> DataType.of(Kind.SET, first);
      case "map" -> {
        cursor.expect(',');
        yield DataType.of(Kind.MAP, first, type(depth));
      }
      case "vector" -> {
        cursor.expect(',');
        String dimensions = cursor.until(DELIMITERS, "the number of elements");
        if (!dimensions.matches("[1-9]\\d{0,8}")) {
          throw cursor.expected("a positive number of elements");
        }
        yield DataType.vector(first, Integer.parseInt(dimensions));
      }
      case "tuple" -> {
        List<DataType> fields = new ArrayList<>(List.of(first));
        while (cursor.accept(',')) {
          fields.add(type(depth));
        }
        yield DataType.of(Kind.TUPLE, fields.toArray(DataType[]::new));
      }
      default -> throw unknown(name);
    };
  }

  private String name() {
    return cursor.at('"')
        ? cursor.quoted('"')
        : cursor.until(DELIMITERS, "a name").toLowerCase(Locale.ROOT);
  }

  private DataType userType(String name) {
    DataType type = userTypes.apply(name);
    if (type == null) {
      throw unknown(name);
    }
    return type;
  }

  private static DbException unknown(String name) {
    return Failure.SYNTAX.because(
        "Unknown type "
            + ValueText.quoted(name)
            + ". Use an SQL or CQL type, or one made by CREATE TYPE.");
  }

  private static Map<String, DataType> scalars() {
    Map<String, DataType> types = new HashMap<>();
    for (Kind kind : EnumSet.range(Kind.BOOLEAN, Kind.INET)) {
      types.put(kind.name().toLowerCase(Locale.ROOT), DataType.of(kind));
    }
    types.put("varchar", DataType.TEXT);
    return Map.copyOf(types);
  }
}
