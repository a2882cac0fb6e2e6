package dev.accordjdbc.internal.dialect.access;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.InList;
import dev.accordjdbc.internal.dialect.expr.Junction;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.expr.SubqueryExpr;
import dev.accordjdbc.internal.dialect.schema.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values that a condition allows for some columns, which are known before any row is read.
 *
 * @param columns for each place in a tuple its column's index, or -1 if it is no plain column
 * @param condition null for the keys of a join, which checks its matches itself
 * @param complete whether every row with one of the tuples meets the condition
 * @param single whether there is at most one tuple
 */
record KeySet(
    List<Integer> columns,
    Tuples tuples,
    @Nullable Expr condition,
    boolean complete,
    boolean single) {
  /** Computes the tuples, which may repeat and hold NULLs. */
  interface Tuples {
    Collection<@Nullable Object[]> get(Run run, Collection<@Nullable Object[]> joinKeys);
  }

  static KeySet ofJoin(List<Expr> keys) {
    return new KeySet(indexes(keys), (run, joinKeys) -> joinKeys, null, false, false);
  }

  /** Recognises equality, IN, and an OR of equalities. */
  static @Nullable KeySet of(Expr condition) {
    if (condition instanceof InList in && in.isFixed()) {
      Tuples tuples = (run, joinKeys) -> in.candidates(Expr.NO_ROW, run).complete();
      return new KeySet(indexes(in.tested()), tuples, in, true, in.size() == 1);
    }
    if (condition instanceof SubqueryExpr.Any any
        && any.test() == Comparison.Test.EQUAL
        && any.arguments().stream().allMatch(Exprs::isFixed)) {
      Tuples tuples = (run, joinKeys) -> any.candidates(Expr.NO_ROW, run).complete();
      return new KeySet(indexes(any.tested()), tuples, any, true, false);
    }
    return ofAlternatives(
        condition,
        condition instanceof Junction or && !or.and() ? or.operands() : List.of(condition));
  }

  private static @Nullable KeySet ofAlternatives(Expr condition, List<Expr> alternatives) {
    List<Map<Integer, Expr>> equalities = Lists.map(alternatives, KeySet::equalities);
    List<Integer> shared = new ArrayList<>(equalities.get(0).keySet());
    equalities.forEach(alternative -> shared.retainAll(alternative.keySet()));
    if (shared.isEmpty()) {
      return null;
    }
    List<List<Expr>> rows =
        Lists.map(
            equalities, values -> Lists.map(shared, column -> requireNonNull(values.get(column))));
    Tuples tuples =
        (run, joinKeys) -> {
          List<@Nullable Object[]> values = new ArrayList<>(rows.size());
          rows.forEach(row -> values.add(Exprs.evalAll(row, Expr.NO_ROW, run)));
          return values;
        };
    boolean complete = Lists.all(alternatives, a -> Exprs.conjuncts(a).size() == shared.size());
    return new KeySet(shared, tuples, condition, complete, rows.size() == 1);
  }

  private static Map<Integer, Expr> equalities(Expr condition) {
    Map<Integer, Expr> values = new LinkedHashMap<>();
    for (Expr conjunct : Exprs.conjuncts(condition)) {
      Comparison comparison = Comparison.ofColumn(conjunct);
      if (comparison != null && comparison.test() == Comparison.Test.EQUAL) {
        values.putIfAbsent(comparison.column(), comparison.right());
      }
    }
    return values;
  }

  private static List<Integer> indexes(List<Expr> exprs) {
    return Lists.map(exprs, e -> e instanceof Expr.ColumnRef c ? c.index() : -1);
  }

  /** Lower is better: one value, then a join's values, then a list. */
  int rank() {
    return single ? 0 : condition == null ? 1 : 2;
  }

  /** The distinct tuples for these of its columns, as the server stores them. */
  List<List<Object>> stored(List<Column> wanted, Run run, Collection<@Nullable Object[]> joinKeys) {
    Collection<@Nullable Object[]> all = tuples.get(run, joinKeys);
    List<List<Object>> stored = new ArrayList<>(all.size());
    Set<Object> seen = all.size() > 1 ? new HashSet<>() : null;
    for (@Nullable Object[] tuple : all) {
      @Nullable Object[] values = new Object[wanted.size()];
      List<Object> present = new ArrayList<>(values.length);
      for (int i = 0; i < values.length; i++) {
        Column column = wanted.get(i);
        Object value = StoredValues.equalTo(tuple[columns.indexOf(column.index())], column);
        values[i] = value;
        if (value != null) {
          present.add(value);
        }
      }
      if (present.size() == values.length && (seen == null || seen.add(RowKeys.of(values)))) {
        stored.add(present);
      }
    }
    return stored;
  }
}
