package dev.accordjdbc.internal.jdbc.meta;

import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.jdbc.convert.JdbcTypes;
import org.jspecify.annotations.Nullable;

/** A type as JDBC describes it. Listings, result columns and parameters all answer from here. */
public record TypeFacts(DataType type, ColumnRules rules) {
  private static final int UTF_8_BYTES_PER_CHARACTER = 4;

  public static TypeFacts of(DataType type) {
    return new TypeFacts(type, ColumnRules.NONE);
  }

  public int code() {
    return JdbcTypes.code(type, rules);
  }

  public String name() {
    return JdbcTypes.name(type, rules);
  }

  public String className() {
    return JdbcTypes.className(type);
  }

  public int precision() {
    return JdbcTypes.precision(type, rules);
  }

  public int scale() {
    return JdbcTypes.scale(type, rules);
  }

  public int displaySize() {
    return JdbcTypes.displaySize(type, rules);
  }

  public boolean isSigned() {
    return type.kind().isNumber();
  }

  public boolean isCaseSensitive() {
    return type.kind().isText();
  }

  @Nullable Integer radix() {
    return type.kind().isNumber() ? 10 : null;
  }

  /** The most bytes that text or bytes can take. */
  @Nullable Integer octets() {
    return switch (type.kind()) {
      case ASCII, BLOB -> precision();
      case TEXT ->
          (int) Math.min((long) precision() * UTF_8_BYTES_PER_CHARACTER, Integer.MAX_VALUE);
      default -> null;
    };
  }

  /** Sets DATA_TYPE and the given columns of a listing's row. What does not apply stays null. */
  Listing.Row describe(Listing.Row row, String nameColumn, String sizeColumn, String scaleColumn) {
    Kind kind = type.kind();
    boolean scaled =
        kind.isInteger()
            || kind == Kind.TIME
            || kind == Kind.TIMESTAMP
            || (kind == Kind.DECIMAL && rules.scale() != null);
    return row.set("DATA_TYPE", code())
        .set(nameColumn, name())
        .set(sizeColumn, precision() == 0 ? null : precision())
        .set(scaleColumn, scaled ? scale() : null);
  }
}
