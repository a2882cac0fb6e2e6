package dev.accordjdbc.internal.dialect.data;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One read of one table. Rows come at the table's full width, with the key and the given columns
 * filled in.
 *
 * @param columns indexes of the columns that the statement depends on, the filter's included; the
 *     commit checks these and no others
 * @param filter keeps the rows wanted; of a scan, only those are remembered and checked
 * @param limit the most rows, counted after the filter, that the caller will take
 * @param guess for a change of one row by its key: what the row is if the statement is to succeed.
 *     In auto-commit the engine may answer with it and let the commit prove it, which saves a round
 *     trip; when it was wrong the statement runs again on the real row
 */
public record TableRead(
    Table table,
    Access access,
    BitSet columns,
    @Nullable Predicate<@Nullable Object[]> filter,
    long limit,
    Purpose purpose,
    @Nullable Guess guess) {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  /** Who learns the values that are read. */
  public enum Purpose {
    /** The application does. */
    QUERY,
    /** The application does, and the rows are locked. */
    FOR_UPDATE,
    /** A write does; the application sees only its count or its error. */
    CHANGE,
    /** A constraint does. The commit checks such a read whatever the settings. */
    CONSTRAINT
  }

  /** A row's likely state: absent, or present with a value or null for every column read. */
  public record Guess(boolean present, Map<Column, @Nullable Object> values) {
    public static final Guess ABSENT = new Guess(false, Map.of());
  }

  /** Rows by whole primary key, or by its first columns, for a write to depend on. */
  public static TableRead ofKeys(
      Table table, List<List<Object>> keys, BitSet columns, @Nullable Guess guess) {
    List<Slice> slices = keys.stream().map(Slice::of).toList();
    return new TableRead(
        table, new Access.Keyed(slices, false), columns, null, NO_LIMIT, Purpose.CHANGE, guess);
  }
}
