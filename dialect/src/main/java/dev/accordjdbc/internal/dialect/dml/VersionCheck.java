package dev.accordjdbc.internal.dialect.dml;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.InList;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.Conversions;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The optimistic lock of a statement that names a whole primary key and the version it expects. */
record VersionCheck(Table table, List<Expr> key, Column column, Expr condition, Expr expected) {
  /** Null unless the statement is versioned. An UPDATE must assign the version too. */
  static @Nullable VersionCheck find(
      Table table, List<Expr> conditions, @Nullable Assignments assignments, Set<String> names) {
    Map<Column, Expr> equalities = new LinkedHashMap<>();
    Map<Column, Expr> values = new HashMap<>();
    for (Expr condition : conditions) {
      Map<Integer, Expr> fixed = fixedColumns(condition);
      fixed.forEach(
          (index, value) -> {
            values.putIfAbsent(table.columns().get(index), value);
            if (fixed.size() == 1) {
              equalities.putIfAbsent(table.columns().get(index), condition);
            }
          });
    }
    if (!values.keySet().containsAll(table.primaryKey())) {
      return null;
    }
    List<Expr> key =
        table.primaryKey().stream().map(column -> requireNonNull(values.get(column))).toList();
    for (Map.Entry<Column, Expr> equality : equalities.entrySet()) {
      Column column = equality.getKey();
      if (!column.isKey()
          && names.contains(column.name().toLowerCase(Locale.ROOT))
          && (assignments == null || assignments.columns().contains(column))) {
        return new VersionCheck(
            table, key, column, equality.getValue(), requireNonNull(values.get(column)));
      }
    }
    return null;
  }

  /** The columns to which "a = ?" or "(a, b) IN ((?, ?))" gives one value. */
  private static Map<Integer, Expr> fixedColumns(Expr condition) {
    Map<Integer, Expr> fixed = new HashMap<>();
    Comparison comparison = Comparison.ofColumn(condition);
    if (comparison != null && comparison.test() == Comparison.Test.EQUAL) {
      fixed.put(comparison.column(), comparison.right());
    } else if (condition instanceof InList in && in.isFixed() && in.size() == 1) {
      for (int i = 0; i < in.tested().size(); i++) {
        if (in.tested().get(i) instanceof Expr.ColumnRef column) {
          fixed.put(column.index(), in.operands().get(in.tested().size() + i));
        }
      }
    }
    return fixed;
  }

  /** The failure for a row that did not match, or that is not there. */
  RowConflict stale(@Nullable Object @Nullable [] row, Run run) {
    @Nullable Object[] keyRow = table.emptyRow();
    for (int i = 0; i < key.size(); i++) {
      Column part = table.primaryKey().get(i);
      keyRow[part.index()] = value(key.get(i), part, run);
    }
    return RowConflict.stale(
        table,
        table.keyOf(keyRow),
        value(expected, column, run),
        row == null ? null : row[column.index()]);
  }

  /** A timestamp that stays the same would let the next writer with the old version through. */
  void requireAdvanced(@Nullable Object[] before, @Nullable Object[] after) {
    if (before[column.index()] instanceof Instant old && old.equals(after[column.index()])) {
      throw Failure.INVALID_DATA.because(
          "The new "
              + column.name()
              + " of "
              + table
              + " equals the old one in whole milliseconds, which is all that"
              + " Cassandra stores. Give a later time, or use an integer version.");
    }
  }

  private static @Nullable Object value(Expr expr, Column column, Run run) {
    Object value = expr.eval(Expr.NO_ROW, run);
    Object exact = Conversions.exactly(value, column.type());
    return exact != null ? exact : value;
  }
}
