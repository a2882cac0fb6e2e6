package dev.accordjdbc.internal.dialect.data;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The transaction's buffer. Rows are at the table's full width, with values exactly of their
 * columns' types. A statement reads all that it needs before it writes.
 */
public interface RowWriter {
  /** Adds a row whose key the statement has read and found absent. */
  void insert(Table table, @Nullable Object[] row);

  /** Sets the given non-key columns of a row that the statement has read to the row's values. */
  void update(Table table, @Nullable Object[] row, BitSet changed);

  /** Like an update of the adjusted column alone, which the row holds with the delta added. */
  void adjust(Table table, @Nullable Object[] row, Adjustment adjustment);

  /** Removes a row that the statement has read. */
  void delete(Table table, @Nullable Object[] row);

  /** Tells that a delete and an insert of this statement are one row whose key was updated. */
  default void keyChanged(Table table, @Nullable Object[] before, @Nullable Object[] after) {}

  /** Makes the row exist, with the given columns set, whatever was there. Needs no read. */
  void upsert(Table table, @Nullable Object[] row, BitSet given);

  /** Has the commit report a change of this column, which was read, as a stale version. */
  void expectVersion(Table table, @Nullable Object[] row, Column version);
}
