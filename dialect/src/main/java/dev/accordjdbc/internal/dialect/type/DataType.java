package dev.accordjdbc.internal.dialect.type;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.CqlText;
import java.util.List;
import java.util.Locale;

/**
 * A Cassandra type.
 *
 * @param arguments the element type, a map's key and value types, or the types of the fields
 * @param name the name of a user-defined type, or the class of a custom one; otherwise empty
 * @param keyspace the keyspace of a user-defined type; otherwise empty
 */
public record DataType(
    Kind kind,
    List<DataType> arguments,
    boolean frozen,
    int dimensions,
    String keyspace,
    String name,
    List<String> fieldNames) {
  public static final DataType UNKNOWN = of(Kind.UNKNOWN);
  public static final DataType BOOLEAN = of(Kind.BOOLEAN);
  public static final DataType TINYINT = of(Kind.TINYINT);
  public static final DataType SMALLINT = of(Kind.SMALLINT);
  public static final DataType INT = of(Kind.INT);
  public static final DataType BIGINT = of(Kind.BIGINT);
  public static final DataType VARINT = of(Kind.VARINT);
  public static final DataType DECIMAL = of(Kind.DECIMAL);
  public static final DataType FLOAT = of(Kind.FLOAT);
  public static final DataType DOUBLE = of(Kind.DOUBLE);
  public static final DataType TEXT = of(Kind.TEXT);
  public static final DataType BLOB = of(Kind.BLOB);
  public static final DataType UUID = of(Kind.UUID);
  public static final DataType DATE = of(Kind.DATE);
  public static final DataType TIME = of(Kind.TIME);
  public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final DataType DURATION = of(Kind.DURATION);

  /** A scalar type, or an unfrozen collection or a tuple of the given types. */
  public static DataType of(Kind kind, DataType... arguments) {
    return new DataType(kind, List.of(arguments), false, 0, "", "", List.of());
  }

  public static DataType vector(DataType element, int dimensions) {
    return new DataType(Kind.VECTOR, List.of(element), false, dimensions, "", "", List.of());
  }

  public static DataType userDefined(
      String keyspace, String name, List<String> fieldNames, List<DataType> fieldTypes) {
    return new DataType(
        Kind.UDT, List.copyOf(fieldTypes), false, 0, keyspace, name, List.copyOf(fieldNames));
  }

  public static DataType custom(String className) {
    return new DataType(Kind.CUSTOM, List.of(), false, 0, "", className, List.of());
  }

  public DataType freeze() {
    return freezable()
        ? new DataType(kind, arguments, true, dimensions, keyspace, name, fieldNames)
        : this;
  }

  /** Whether the server stores each element or field as a cell of its own. */
  public boolean isMultiCell() {
    return freezable() && !frozen;
  }

  private boolean freezable() {
    return kind.isCollection() || kind == Kind.UDT;
  }

  /** The type as CQL writes it. */
  @Override
  public String toString() {
    String word = kind.name().toLowerCase(Locale.ROOT);
    String inner = arguments.stream().map(DataType::toString).collect(joining(", "));
    String text =
        switch (kind) {
          case LIST, SET, MAP, TUPLE -> word + "<" + inner + ">";
          case VECTOR -> word + "<" + inner + ", " + dimensions + ">";
          case UDT -> CqlText.name(name);
          case CUSTOM -> CqlText.string(name);
          default -> word;
        };
    return frozen ? "frozen<" + text + ">" : text;
  }
}
