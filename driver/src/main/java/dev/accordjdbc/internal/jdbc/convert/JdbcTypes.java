package dev.accordjdbc.internal.jdbc.convert;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.data.CqlDuration;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Locale;
import java.util.UUID;

/** Types as JDBC's metadata describes them. */
public final class JdbcTypes {
  private static final int UNLIMITED = Integer.MAX_VALUE;
  private static final int DATE_TIME_LENGTH = "2024-01-31 13:45:30".length();
  private static final int TIME_LENGTH = "13:45:30".length();

  private JdbcTypes() {}

  /** The constant of {@link Types}. */
  public static int code(DataType type, ColumnRules rules) {
    String declared = requireNonNullElse(rules.sqlType(), "");
    return switch (type.kind()) {
      case UNKNOWN -> Types.NULL;
      case BOOLEAN -> Types.BOOLEAN;
      case TINYINT -> Types.TINYINT;
      case SMALLINT -> Types.SMALLINT;
      case INT -> Types.INTEGER;
      case BIGINT, COUNTER -> Types.BIGINT;
      case VARINT -> Types.NUMERIC;
      case DECIMAL -> declared.equals("NUMERIC") ? Types.NUMERIC : Types.DECIMAL;
      case FLOAT -> Types.REAL;
      case DOUBLE -> Types.DOUBLE;
      case ASCII, TEXT ->
          declared.equals("CHAR")
              ? Types.CHAR
              : declared.equals("CLOB") ? Types.CLOB : Types.VARCHAR;
      case BLOB, CUSTOM -> declared.equals("BINARY") ? Types.BINARY : Types.VARBINARY;
      case DATE -> Types.DATE;
      case TIME -> Types.TIME;
      case TIMESTAMP -> declared.endsWith("ZONE") ? Types.TIMESTAMP_WITH_TIMEZONE : Types.TIMESTAMP;
      case LIST, SET, VECTOR -> Types.ARRAY;
      case TUPLE, UDT -> Types.STRUCT;
      case UUID, TIMEUUID, DURATION, INET, MAP -> Types.OTHER;
    };
  }

  /** The name that declares the type, in lower case and without a size. */
  public static String name(DataType type, ColumnRules rules) {
    return rules.sqlType() != null ? rules.sqlType().toLowerCase(Locale.ROOT) : type.toString();
  }

  /** The class of what getObject returns. */
  public static String className(DataType type) {
    return standardClass(type).getName();
  }

  /** The most digits, characters or bytes; 0 where that has no meaning or a number has no limit. */
  public static int precision(DataType type, ColumnRules rules) {
    if (rules.precision() != null) {
      return rules.precision();
    }
    int fraction = scale(type, rules) == 0 ? 0 : scale(type, rules) + 1;
    return switch (type.kind()) {
      case BOOLEAN -> 1;
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case FLOAT -> 9;
      case INT, DATE -> 10;
      case DOUBLE -> 17;
      case BIGINT, COUNTER -> 19;
      case UUID, TIMEUUID -> 36;
      case INET -> 39;
      case TIME -> TIME_LENGTH + fraction;
      case TIMESTAMP -> DATE_TIME_LENGTH + fraction;
      case ASCII, TEXT, BLOB, CUSTOM -> UNLIMITED;
      default -> 0;
    };
  }

  /** The digits after the point, of a decimal or of seconds. */
  public static int scale(DataType type, ColumnRules rules) {
    return requireNonNullElse(
        rules.scale(), type.kind() == Kind.TIME ? 9 : type.kind() == Kind.TIMESTAMP ? 3 : 0);
  }

  /** The most characters that getString normally gives. */
  public static int displaySize(DataType type, ColumnRules rules) {
    long precision = precision(type, rules);
    long size =
        switch (type.kind()) {
          case UNKNOWN, BOOLEAN -> "false".length();
          case TINYINT, SMALLINT, INT, BIGINT, COUNTER, TIMESTAMP -> precision + 1;
          case DECIMAL -> precision == 0 ? UNLIMITED : precision + "-0.".length();
          case FLOAT, DOUBLE -> precision + "-.E-308".length();
          case BLOB, CUSTOM -> "0x".length() + 2 * precision;
          default -> precision == 0 ? UNLIMITED : precision;
        };
    return (int) Math.min(size, UNLIMITED);
  }

  static Class<?> standardClass(DataType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT -> Integer.class;
      case BLOB, CUSTOM -> byte[].class;
      case DATE -> java.sql.Date.class;
      case TIME -> Time.class;
      case TIMESTAMP -> Timestamp.class;
      case DURATION -> CqlDuration.class;
      case LIST, SET, VECTOR -> java.sql.Array.class;
      case TUPLE, UDT -> Struct.class;
      default -> type.kind().valueClass();
    };
  }

  static String structName(DataType type) {
    return type.kind() == Kind.UDT ? type.keyspace() + "." + type.name() : type.toString();
  }

  /** The type that a constant of {@link Types} converts to; UNKNOWN leaves it to the column. */
  static DataType ofCode(int code) {
    return switch (code) {
      case Types.BIT, Types.BOOLEAN -> DataType.BOOLEAN;
      case Types.TINYINT -> DataType.TINYINT;
      case Types.SMALLINT -> DataType.SMALLINT;
      case Types.INTEGER -> DataType.INT;
      case Types.BIGINT -> DataType.BIGINT;
      case Types.NUMERIC, Types.DECIMAL -> DataType.DECIMAL;
      case Types.REAL -> DataType.FLOAT;
      case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
      case Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.CLOB,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR,
          Types.NCLOB ->
          DataType.TEXT;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> DataType.BLOB;
      case Types.DATE -> DataType.DATE;
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> DataType.TIME;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> DataType.TIMESTAMP;
      default -> DataType.UNKNOWN;
    };
  }
}
