package dev.accordjdbc.internal.dialect.plan;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.BitSet;
import java.util.List;

/**
 * What a write does to a row in the usual case, as far as its text tells. For EXPLAIN.
 *
 * @param checked false if it depends on nothing, not even on whether the row is there
 * @param read the columns whose old values it depends on
 * @param additions those of its changes that the server could add up, with stand-in numbers
 */
public record RowWrite(
    Table table,
    BlindWrite.Operation operation,
    boolean checked,
    BitSet read,
    BitSet written,
    List<Adjustment> additions) {
  public static RowWrite insert(Table table, boolean checked, BitSet written) {
    return new RowWrite(
        table, BlindWrite.Operation.INSERT, checked, new BitSet(), written, List.of());
  }

  public static RowWrite update(
      Table table, BitSet read, BitSet written, List<Adjustment> additions) {
    return new RowWrite(table, BlindWrite.Operation.UPDATE, true, read, written, additions);
  }

  public static RowWrite delete(Table table, BitSet read) {
    return new RowWrite(table, BlindWrite.Operation.DELETE, true, read, new BitSet(), List.of());
  }
}
