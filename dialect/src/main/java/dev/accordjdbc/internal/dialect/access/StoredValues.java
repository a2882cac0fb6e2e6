package dev.accordjdbc.internal.dialect.access;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Where the server's equality and order are SQL's, so that it may be asked. */
public final class StoredValues {
  private StoredValues() {}

  /**
   * Whether the server finds every value that SQL holds equal to a given one. It tells 0.0 from
   * -0.0, and as partition keys 1.0 from 1.00, so such a column must hold one spelling of each.
   */
  public static boolean isFindable(Column column) {
    return ServerOrder.hasOneEncoding(column.type())
        || column.rules().canonical()
        || (column.type().kind() == Kind.DECIMAL
            && (column.role() != Column.Role.PARTITION_KEY || column.rules().precision() != null));
  }

  /** Whether the server can apply this less-than or greater-than to the column. */
  static boolean isRange(Comparison comparison, Column column) {
    Comparison.Test test = comparison.test();
    return comparison.column() == column.index()
        && (test.isLowerBound() || test.isUpperBound())
        && ServerOrder.matchesSql(column.type())
        && (comparison.as().kind() == Kind.TIMEUUID) == (column.type().kind() == Kind.TIMEUUID);
  }

  /** The value as the column would hold it, or null if the column can hold no equal one. */
  public static @Nullable Object equalTo(@Nullable Object value, Column column) {
    Object exact = Conversions.exactly(value, column.type());
    if (exact instanceof BigDecimal decimal
        && column.role() == Column.Role.PARTITION_KEY
        && column.rules().precision() != null) {
      int scale = requireNonNullElse(column.rules().scale(), 0);
      BigDecimal scaled = Numbers.bounded(decimal).setScale(scale, RoundingMode.DOWN);
      return scaled.compareTo(decimal) == 0 ? scaled : null;
    }
    return exact != null && column.rules().canonical()
        ? ColumnValues.canonical(exact, column.type())
        : exact;
  }

  static boolean isEmpty(Object value) {
    return value.equals("") || (value instanceof ByteBuffer bytes && !bytes.hasRemaining());
  }
}
