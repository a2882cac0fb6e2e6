package dev.accordjdbc.internal.exec.constraint;

import org.jspecify.annotations.Nullable;

/** One row before and after a write. Null stands for no row; the two keys may differ. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RowChange(@Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
  /** Whether the row is there before and after, under one key, with equal values in the columns. */
  boolean keeps(ColumnSet columns) {
    return before != null
        && after != null
        && columns.same(before, after)
        && ColumnSet.keyOf(columns.table()).same(before, after);
  }
}
