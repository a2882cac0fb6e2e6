package dev.accordjdbc.internal.dialect.dml;

import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the one row that an UPDATE or DELETE names by its whole primary key. */
final class RowByKey {
  private final Table table;
  private final TableAccess access;
  private final List<Expr> conditions;

  /**
   * The conditions that each give a column's value; null if some other condition defeats a guess.
   */
  private final @Nullable List<Comparison> equalities;

  RowByKey(Table table, TableAccess access, List<Increment> increments) {
    this.table = table;
    this.access = access;
    conditions = access.conditionsBeyondKey();
    equalities =
        conditions.stream().allMatch(Exprs::isPure)
            ? equalities(table, conditions, increments)
            : null;
  }

  private static @Nullable List<Comparison> equalities(
      Table table, List<Expr> conditions, List<Increment> increments) {
    List<Comparison> equalities = new ArrayList<>();
    for (Expr condition : conditions) {
      Comparison comparison = Comparison.ofColumn(condition);
      if (comparison == null) {
        return null;
      }
      Column column = table.columns().get(comparison.column());
      boolean equality =
          comparison.test() == Comparison.Test.EQUAL || comparison.test() == Comparison.Test.SAME;
      // Equal decimals may differ in scale, so that the guess would not be the row.
      if (equality && !column.isKey() && ServerOrder.hasOneEncoding(column.type())) {
        equalities.add(comparison);
      } else if (increments.stream().noneMatch(increment -> increment.column().equals(column))) {
        return null;
      }
    }
    return equalities;
  }

  TableAccess access() {
    return access;
  }

  /** What must hold of the row besides its key. */
  List<Expr> conditions() {
    return conditions;
  }

  /** Null if no row can have the key. */
  @Nullable List<Object> key(Run run) {
    List<Slice> slices = access.slices(run);
    return slices.isEmpty() ? null : slices.get(0).prefix();
  }

  /** The row, whether or not it meets the conditions. */
  @Nullable Object @Nullable [] read(Run run, BitSet columns, List<Adjustment> adjustments) {
    TableRead read = request(run, columns, adjustments);
    return read == null ? null : run.context().reader().first(read);
  }

  /** What {@link #read} asks for. Null if no row can have the key. */
  @Nullable TableRead request(Run run, BitSet columns, List<Adjustment> adjustments) {
    List<Object> key = key(run);
    if (key == null) {
      return null;
    }
    TableRead.Guess guess =
        run.purpose() == TableRead.Purpose.CHANGE ? guess(key, columns, adjustments, run) : null;
    Access one = Access.Keyed.of(key);
    return new TableRead(table, one, columns, null, TableRead.NO_LIMIT, run.purpose(), guess);
  }

  private TableRead.@Nullable Guess guess(
      List<Object> key, BitSet columns, List<Adjustment> adjustments, Run run) {
    if (equalities == null) {
      return null;
    }
    Map<Column, @Nullable Object> values = new HashMap<>();
    for (Comparison equality : equalities) {
      Column column = table.columns().get(equality.column());
      values.put(
          column, Conversions.exactly(equality.right().eval(Expr.NO_ROW, run), column.type()));
    }
    // Only a block can prove a range, and for it any value in the range will do.
    for (Adjustment adjustment : table.storage().isAccord() ? adjustments : List.<Adjustment>of()) {
      values.put(adjustment.column(), Increment.sample(adjustment));
    }
    for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
      Column column = table.columns().get(i);
      if (!column.isKey() && !values.containsKey(column)) {
        return null;
      }
    }
    @Nullable Object[] row = table.rowWithKey(key);
    values.forEach((column, value) -> row[column.index()] = value);
    return Exprs.allHold(conditions, row, run) ? new TableRead.Guess(true, values) : null;
  }
}
