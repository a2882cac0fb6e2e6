package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.cluster.codec.Codec;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A test of one stored cell. A block does not say whether it applied, so {@link #holds} must give
 * exactly the answer that the server gave.
 */
public record Condition(Column column, Operator operator, @Nullable ByteBuffer value) {
  /** Types that can be stored as no bytes at all, which a block's conditions take for NULL. */
  private static final Set<Kind> EMPTY_IS_NULL =
      EnumSet.of(
          Kind.BOOLEAN,
          Kind.INT,
          Kind.BIGINT,
          Kind.VARINT,
          Kind.DECIMAL,
          Kind.FLOAT,
          Kind.DOUBLE,
          Kind.UUID,
          Kind.TIMEUUID,
          Kind.TIMESTAMP,
          Kind.INET);

  /** A comparison. Each but IS_NULL is false of a NULL. */
  public enum Operator {
    IS_NULL(" IS NULL"),
    NOT_NULL(" IS NOT NULL"),
    EQUAL("=?"),
    ABOVE(">?"),
    AT_LEAST(">=?"),
    BELOW("<?"),
    AT_MOST("<=?");

    final String cql;

    Operator(String cql) {
      this.cql = cql;
    }
  }

  /** The cell still holds these bytes, or a value that the server holds equal to them. */
  public static Condition unchanged(Column column, @Nullable ByteBuffer stored) {
    return new Condition(column, stored == null ? Operator.IS_NULL : Operator.EQUAL, stored);
  }

  /** The same test as a block must write it. An LWT compares empty values as they are. */
  Condition forBlock() {
    return operator == Operator.EQUAL && isNull(value)
        ? new Condition(column, Operator.IS_NULL, null)
        : this;
  }

  public boolean holds(@Nullable ByteBuffer actual) {
    if (actual == null || isNull(actual)) {
      return forBlock().operator == Operator.IS_NULL;
    }
    return switch (operator) {
      case IS_NULL -> false;
      case NOT_NULL -> true;
      case EQUAL -> actual.equals(value) || (!isNull(value) && compare(actual) == 0);
      case ABOVE -> compare(actual) > 0;
      case AT_LEAST -> compare(actual) >= 0;
      case BELOW -> compare(actual) < 0;
      case AT_MOST -> compare(actual) <= 0;
    };
  }

  private boolean isNull(@Nullable ByteBuffer bytes) {
    return bytes == null || (!bytes.hasRemaining() && EMPTY_IS_NULL.contains(column.type().kind()));
  }

  private int compare(ByteBuffer actual) {
    Codec codec = Codecs.of(column.type());
    Object left = codec.decode(actual);
    Object right = codec.decode(value);
    // Only an empty value decodes to null, and the server sorts those first.
    return left == null || right == null
        ? Boolean.compare(left != null, right != null)
        : ServerOrder.of(column.type()).compare(left, right);
  }
}
