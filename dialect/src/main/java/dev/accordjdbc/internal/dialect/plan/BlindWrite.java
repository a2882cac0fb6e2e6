package dev.accordjdbc.internal.dialect.plan;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A write of one row that depends on nothing.
 *
 * @param row at the table's full width
 * @param given the non-key columns to set
 */
public record BlindWrite(
    Operation operation,
    @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] row,
    BitSet given) {
  /** The CQL statement that it becomes. */
  public enum Operation {
    INSERT,
    UPDATE,
    DELETE
  }
}
