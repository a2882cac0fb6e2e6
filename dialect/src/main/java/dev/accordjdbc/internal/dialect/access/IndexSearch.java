package dev.accordjdbc.internal.dialect.access;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A search of one indexed column, for some values or else for a range. It only narrows a scan: the
 * conditions are still checked on each row.
 */
record IndexSearch(Column column, @Nullable KeySet values, List<Comparison> bounds) {

  /** Each value is a request. For more than this many, one scan is used. */
  private static final int MAX_VALUES = 1_000;

  private static final List<Access.Scan> WHOLE_TABLE = List.of(new Access.Scan(List.of()));

  static @Nullable IndexSearch find(Table table, List<KeySet> sets, List<Expr> conditions) {
    for (KeySet set : sets) {
      for (Column column : indexed(table, false)) {
        if (set.columns().contains(column.index())) {
          return new IndexSearch(column, set, List.of());
        }
      }
    }
    for (Column column : indexed(table, true)) {
      Map<Boolean, Comparison> bounds = new TreeMap<>();
      for (Expr condition : conditions) {
        Comparison bound = Comparison.ofColumn(condition);
        if (bound != null && StoredValues.isRange(bound, column)) {
          bounds.putIfAbsent(bound.test().isUpperBound(), bound);
        }
      }
      if (!bounds.isEmpty()) {
        return new IndexSearch(column, null, List.copyOf(bounds.values()));
      }
    }
    return null;
  }

  private static List<Column> indexed(Table table, boolean forRanges) {
    List<Column> columns = new ArrayList<>();
    for (Index index : table.definition().indexes()) {
      Column column = table.column(index.target());
      if (column != null
          && index.exact()
          && (index.ranges() || !forRanges)
          && StoredValues.isFindable(column)) {
        columns.add(column);
      }
    }
    return columns;
  }

  String toCql() {
    return values != null
        ? column.toCql() + " = ?"
        : bounds.stream().map(bound -> KeyRange.toCql(column, bound)).collect(joining(" AND "));
  }

  /** Scans that share no row and together hold every row that may match. */
  List<Access.Scan> scans(Run run, Collection<@Nullable Object[]> joinKeys) {
    if (values == null) {
      return rangeScan(run);
    }
    List<Object> wanted =
        values.stored(List.of(column), run, joinKeys).stream().map(tuple -> tuple.get(0)).toList();
    if (wanted.size() > MAX_VALUES || !wanted.stream().allMatch(Index::holds)) {
      return WHOLE_TABLE;
    }
    return wanted.stream()
        .map(value -> new Access.Scan(List.of(new Access.IndexCondition(column, "=", value))))
        .toList();
  }

  private List<Access.Scan> rangeScan(Run run) {
    List<Access.IndexCondition> conditions = new ArrayList<>();
    for (Comparison bound : bounds) {
      Object value = bound.right().eval(Expr.NO_ROW, run);
      if (value == null) {
        return List.of();
      }
      Object stored = StoredValues.equalTo(value, column);
      if (stored != null && Index.holds(stored)) {
        conditions.add(new Access.IndexCondition(column, bound.test().symbol(), stored));
      }
    }
    return List.of(new Access.Scan(conditions));
  }

  @Override
  public String toString() {
    return "the index on " + column.name();
  }
}
