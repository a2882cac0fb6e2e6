package dev.accordjdbc.internal.dialect.type;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type as SQL declares it. A name that CQL has too keeps its CQL meaning, so FLOAT without a size
 * has 32 bits.
 *
 * @param name the standard name without its size, such as VARCHAR; null where the Cassandra type
 *     says it all
 * @param precision the most characters, bytes or digits
 * @param scale the digits after the point, of a decimal or of seconds
 */
public record SqlType(
    DataType type, @Nullable String name, @Nullable Integer precision, @Nullable Integer scale) {
  private static final int FLOAT_BITS = 24;
  private static final int DOUBLE_BITS = 53;
  private static final int LONGEST_NAME = 4;
  private static final String ZONED = "TIMESTAMP WITH TIME ZONE";
  private static final Map<String, SqlType> BY_NAME = new HashMap<>();

  static {
    define(DataType.BOOLEAN, null, "bool", "bit");
    define(DataType.SMALLINT, null, "int2");
    define(DataType.INT, null, "integer", "int4", "mediumint", "signed", "signed integer");
    define(DataType.BIGINT, null, "int8");
    define(DataType.DECIMAL, null, "dec", "decfloat");
    define(DataType.DECIMAL, "NUMERIC", "numeric", "number");
    define(DataType.FLOAT, null, "real", "float4");
    define(DataType.DOUBLE, null, "double precision", "float8");
    define(
        DataType.TEXT,
        "CHAR",
        "char",
        "character",
        "nchar",
        "national char",
        "national character",
        "bpchar");
    define(
        DataType.TEXT,
        "VARCHAR",
        "varchar",
        "character varying",
        "char varying",
        "nvarchar",
        "varchar2",
        "nvarchar2",
        "nchar varying",
        "national char varying",
        "national character varying");
    define(
        DataType.TEXT,
        null,
        "longvarchar",
        "longnvarchar",
        "tinytext",
        "mediumtext",
        "longtext",
        "string");
    define(DataType.TEXT, "CLOB", "clob", "nclob", "character large object", "char large object");
    define(DataType.BLOB, "BINARY", "binary");
    define(DataType.BLOB, "VARBINARY", "varbinary", "binary varying");
    define(
        DataType.BLOB,
        null,
        "bytea",
        "longvarbinary",
        "binary large object",
        "tinyblob",
        "mediumblob",
        "longblob");
    define(DataType.TIMESTAMP, null, "datetime", "datetime2");
    define(DataType.TIMESTAMP, ZONED, "timestamptz");
    define(DataType.DURATION, null, "interval");
  }

  public static SqlType of(DataType type) {
    return new SqlType(type, null, null, null);
  }

  public static SqlType of(DataType type, ColumnRules rules) {
    return new SqlType(type, rules.sqlType(), rules.precision(), rules.scale());
  }

  /** The type that all of the text names, such as {@code numeric(10, 2)} or {@code list<int>}. */
  public static SqlType parse(String text, Function<String, @Nullable DataType> userTypes) {
    TokenReader reader = new TokenReader(Lexer.statement(text));
    SqlType type = read(reader, userTypes);
    reader.expectEnd();
    return type;
  }

  /**
   * Reads one SQL or CQL type.
   *
   * @param userTypes finds a user-defined type by its exact name, or gives null
   */
  public static SqlType read(TokenReader reader, Function<String, @Nullable DataType> userTypes) {
    SqlType named = readName(reader, userTypes);
    SqlType type = named != null ? named.readModifiers(reader) : of(readCql(reader, userTypes));
    for (int depth = 1; reader.at("array") || reader.at("["); depth++) {
      CqlTypes.checkDepth(depth);
      reader.accept("array");
      if (reader.accept("[")) {
        if (!reader.at("]")) {
          readSize(reader);
        }
        reader.expect("]");
      }
      // Frozen, because an empty list that is not frozen reads back as NULL.
      type = of(DataType.of(Kind.LIST, type.type()).freeze());
    }
    return type;
  }

  /**
   * Reads the type of a CAST, where FLOAT has SQL's 64 bits: tools cast sums to it to divide them.
   */
  public static SqlType readForCast(TokenReader reader) {
    boolean plainFloat =
        reader.at("float") && Stream.of("(", "[", "array").noneMatch(reader.peek(1)::is);
    SqlType type = read(reader, name -> null);
    return plainFloat ? of(DataType.DOUBLE) : type;
  }

  public boolean hasTimeZone() {
    return ZONED.equals(name);
  }

  /** The rules of a column that declares this type and nothing else. */
  public ColumnRules rules() {
    return ColumnRules.NONE.withType(name, precision, scale);
  }

  /** CAST to this type. Unlike storing a value, it cuts text and bytes that are too long. */
  public @Nullable Object cast(@Nullable Object value) {
    Object converted = Conversions.cast(value, type);
    return converted == null ? null : ColumnValues.sized(converted, precision, scale, true);
  }

  private static void define(DataType type, @Nullable String standard, String... names) {
    for (String name : names) {
      BY_NAME.put(name, new SqlType(type, standard, null, null));
    }
  }

  private static @Nullable SqlType readName(
      TokenReader reader, Function<String, @Nullable DataType> userTypes) {
    for (int length = LONGEST_NAME; length > 0; length--) {
      List<Token> words = IntStream.range(0, length).mapToObj(reader::peek).toList();
      if (words.stream().allMatch(word -> word.type() == Token.Type.WORD)
          && !reader.peek(length).is(".")) {
        String name = words.stream().map(Token::value).collect(joining(" "));
        DataType cql = CqlTypes.scalar(name);
        SqlType type = BY_NAME.getOrDefault(name, cql == null ? null : of(cql));
        // CQL lets a user-defined type be called "number" or "interval".
        if (type != null && (cql != null || length > 1 || userTypes.apply(name) == null)) {
          reader.seek(reader.position() + length);
          return type;
        }
      }
    }
    return null;
  }

  private static DataType readCql(
      TokenReader reader, Function<String, @Nullable DataType> userTypes) {
    int start = reader.position();
    if (!reader.peek().isName() && reader.peek().type() != Token.Type.STRING) {
      throw reader.expected("a type");
    }
    reader.next();
    if (reader.accept(".")) {
      reader.name();
    }
    for (int open = reader.accept("<") ? 1 : 0; open > 0; ) {
      Token token = reader.next();
      open += token.is("<") ? 1 : token.is(">") ? -1 : 0;
    }
    return CqlTypes.parse(reader.statement().source(start, reader.position()), userTypes);
  }

  private SqlType readModifiers(TokenReader reader) {
    SqlType sized = this;
    if (reader.accept("(")) {
      if (!reader.accept("max")) {
        int size = readSize(reader);
        sized =
            withSize(
                size, type.kind() == Kind.DECIMAL && reader.accept(",") ? readSize(reader) : 0);
        reader.accept("char");
      }
      reader.expect(")");
    }
    if (type.kind() == Kind.DURATION) {
      skipIntervalFields(reader);
    }
    if (type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP) {
      reader.accept("without", "time", "zone");
      if (reader.accept("with", "time", "zone") || reader.accept("with", "local", "time", "zone")) {
        if (type.kind() == Kind.TIME) {
          throw Failure.NOT_SUPPORTED.because(
              "Cassandra has no TIME WITH TIME ZONE. Use TIME or TIMESTAMP.");
        }
        return new SqlType(type, ZONED, null, sized.scale());
      }
    }
    return sized;
  }

  private SqlType withSize(int size, int digitsAfterPoint) {
    Kind kind = type.kind();
    if (kind == Kind.TIME || kind == Kind.TIMESTAMP) {
      return new SqlType(type, name, null, Math.min(size, kind == Kind.TIME ? 9 : 3));
    }
    if (kind == Kind.DURATION || kind.isInteger() || (kind == Kind.BOOLEAN && size == 1)) {
      // MySQL's int(11) is a display width.
      return this;
    }
    if (kind == Kind.FLOAT && size >= 1 && size <= DOUBLE_BITS) {
      return of(size <= FLOAT_BITS ? DataType.FLOAT : DataType.DOUBLE);
    }
    if (kind == Kind.DECIMAL
        && size >= Math.max(1, digitsAfterPoint)
        && size <= Numbers.MAX_DIGITS) {
      return new SqlType(type, requireNonNullElse(name, "DECIMAL"), size, digitsAfterPoint);
    }
    if ((kind.isText() || kind == Kind.BLOB) && size >= 1) {
      return new SqlType(type, name, size, null);
    }
    throw Failure.SYNTAX.because(
        "The type "
            + requireNonNullElse(name, type)
            + " cannot have the size ("
            + size
            + (digitsAfterPoint > 0 ? ", " + digitsAfterPoint : "")
            + ").");
  }

  private static void skipIntervalFields(TokenReader reader) {
    do {
      if (Stream.of("year", "month", "day", "hour", "minute", "second").anyMatch(reader::accept)
          && reader.accept("(")) {
        do {
          readSize(reader);
        } while (reader.accept(","));
        reader.expect(")");
      }
    } while (reader.accept("to"));
  }

  private static int readSize(TokenReader reader) {
    Token size = reader.peek();
    if (size.type() != Token.Type.NUMBER || !size.value().matches("\\d{1,18}")) {
      throw reader.expected("a size");
    }
    return (int) Math.min(Long.parseLong(reader.next().value()), Integer.MAX_VALUE);
  }
}
