package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.schema.Column;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The net effect of all writes so far to one row. Each links to the one before it, which is what a
 * rollback returns to and what a cursor opened earlier still sees.
 *
 * @param values at the table's full width
 * @param cells the columns that it sets
 * @param adjustments the cells that were changed by one adjustment and by nothing else
 * @param number its place among the transaction's writes, from 1
 */
record Write(
    Effect effect,
    @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] values,
    BitSet cells,
    Map<Column, Adjustment> adjustments,
    int number,
    @Nullable Write previous) {

  /** What becomes of the stored row. */
  enum Effect {
    /** Its cells change. */
    UPDATE,
    /** Its cells change, and it comes to be if it was not there. */
    UPSERT,
    /** A whole new row takes its place. */
    REPLACE,
    DELETE
  }

  /** Whether the row and these columns are known without looking at what is stored. */
  boolean settles(BitSet columns) {
    return switch (effect) {
      case REPLACE, DELETE -> true;
      case UPSERT -> leaves(columns).isEmpty();
      case UPDATE -> false;
    };
  }

  /** Those of the columns that keep their stored values. */
  BitSet leaves(BitSet columns) {
    BitSet left = (BitSet) columns.clone();
    left.andNot(cells);
    return left;
  }

  boolean rowExists(boolean stored) {
    return effect == Effect.UPDATE ? stored : effect != Effect.DELETE;
  }

  void applyTo(@Nullable Object[] row, BitSet columns) {
    for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
      if (cells.get(i)) {
        row[i] = values[i];
      }
    }
  }
}
