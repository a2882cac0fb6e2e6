package dev.accordjdbc.internal.dialect.access;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.data.Bound;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.operator.SortKey;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The slices that conditions on the primary key select: a prefix, and bounds on the next column.
 */
final class KeyRange {
  private static final int MAX_SLICES = 1_000_000;

  /** A set of values, and the key columns that it decides. */
  private record Part(KeySet set, List<Column> columns) {}

  /** The slices of one run, and whether every row in them is within the bounds. */
  record Slices(List<Slice> slices, boolean bounded) {}

  private final Table table;
  private final List<Part> parts;
  private final int length;

  /** For each column of the prefix, its place among the values of all parts in turn. */
  private final int[] places;

  private final List<Expr> enforced = new ArrayList<>();
  private @Nullable Comparison lower;
  private @Nullable Comparison upper;

  private KeyRange(Table table, List<Part> parts, List<Expr> conditions) {
    this.table = table;
    this.parts = parts;
    List<Column> decided = new ArrayList<>();
    parts.forEach(part -> decided.addAll(part.columns));
    length = decided.size();
    places = new int[length];
    Arrays.setAll(places, i -> decided.indexOf(table.primaryKey().get(i)));
    for (Part part : parts) {
      Expr condition = part.set.condition();
      if (condition != null
          && part.set.complete()
          && part.columns.size() == part.set.columns().size()) {
        enforced.add(condition);
      }
    }
    for (Expr condition : isWholeKey() ? List.<Expr>of() : conditions) {
      Comparison bound = Comparison.ofColumn(condition);
      if (bound == null || !StoredValues.isRange(bound, table.primaryKey().get(length))) {
        continue;
      }
      if (lower == null && bound.test().isLowerBound()) {
        lower = bound;
        enforced.add(condition);
      } else if (upper == null && bound.test().isUpperBound()) {
        upper = bound;
        enforced.add(condition);
      }
    }
  }

  /** Null unless the sets decide the whole partition key. */
  static @Nullable KeyRange find(Table table, List<KeySet> sets, List<Expr> conditions) {
    List<Part> parts = new ArrayList<>();
    for (Column column : table.primaryKey()) {
      Part part = StoredValues.isFindable(column) ? partFor(column, parts, sets) : null;
      if (part == null) {
        return column.role() == Column.Role.CLUSTERING
            ? new KeyRange(table, parts, conditions)
            : null;
      }
      part.columns.add(column);
    }
    return new KeyRange(table, parts, conditions);
  }

  private static @Nullable Part partFor(Column column, List<Part> parts, List<KeySet> sets) {
    for (Part part : parts) {
      if (part.set.columns().contains(column.index())) {
        return part;
      }
    }
    // Two lists multiply. Within a partition it is cheaper to read the range and filter it.
    boolean onlySingle =
        column.role() == Column.Role.CLUSTERING && parts.stream().anyMatch(p -> !p.set.single());
    for (KeySet set : sets) {
      if (set.columns().contains(column.index()) && (set.single() || !onlySingle)) {
        parts.add(new Part(set, new ArrayList<>()));
        return parts.get(parts.size() - 1);
      }
    }
    return null;
  }

  /** The conditions that need no filter, provided that the slices are bounded. */
  List<Expr> enforced() {
    return enforced;
  }

  boolean isWholeKey() {
    return length == table.primaryKey().size();
  }

  boolean isOneSlice() {
    return Lists.all(parts, part -> part.set.single());
  }

  boolean usesJoinKeys() {
    return parts.stream().anyMatch(part -> part.set.condition() == null);
  }

  /** Whether reading backwards gives this order; null if neither direction gives it. */
  @Nullable Boolean reversedFor(List<SortKey> order) {
    if (!isOneSlice()) {
      return null;
    }
    List<Column> key = table.primaryKey();
    Boolean reversed = null;
    int next = length;
    for (int i = 0; i < order.size() && next < key.size(); i++) {
      if (!(order.get(i).value() instanceof Expr.ColumnRef sorted)) {
        return null;
      }
      Column column = table.columns().get(sorted.index());
      if (key.subList(0, next).contains(column)) {
        continue;
      }
      Boolean backwards = order.get(i).descending() != column.descending();
      if (!column.equals(key.get(next++))
          || !ServerOrder.matchesSql(column.type())
          || (reversed != null && !reversed.equals(backwards))) {
        return null;
      }
      reversed = backwards;
    }
    return Boolean.TRUE.equals(reversed);
  }

  Slices slices(Run run, Collection<@Nullable Object[]> joinKeys) {
    Object least = lower == null ? null : lower.right().eval(Expr.NO_ROW, run);
    Object most = upper == null ? null : upper.right().eval(Expr.NO_ROW, run);
    if ((lower != null && least == null) || (upper != null && most == null)) {
      return new Slices(List.of(), true);
    }
    Bound from = bound(lower, least);
    Bound to = bound(upper, most);
    if (from != null && to != null && isEmptyRange(from, to)) {
      return new Slices(List.of(), true);
    }
    List<List<Object>> combinations = combinations(run, joinKeys);
    List<Slice> slices = new ArrayList<>(combinations.size());
    for (List<Object> values : combinations) {
      Object[] prefix = new Object[length];
      Arrays.setAll(prefix, i -> values.get(places[i]));
      // No row has an empty partition key, and the server refuses to look for one.
      if (table.partitionKey().size() > 1 || !StoredValues.isEmpty(prefix[0])) {
        slices.add(new Slice(List.of(prefix), from, to));
      }
    }
    return new Slices(slices, (lower == null) == (from == null) && (upper == null) == (to == null));
  }

  private List<List<Object>> combinations(Run run, Collection<@Nullable Object[]> joinKeys) {
    List<List<Object>> all = parts.get(0).set.stored(parts.get(0).columns, run, joinKeys);
    for (int i = 1; i < parts.size(); i++) {
      List<List<Object>> more = parts.get(i).set.stored(parts.get(i).columns, run, joinKeys);
      if ((long) all.size() * more.size() > MAX_SLICES) {
        throw Failure.LIMIT.because(
            "The lists of key values for " + table + " make more than " + MAX_SLICES + " keys.");
      }
      List<List<Object>> longer = new ArrayList<>();
      for (List<Object> start : all) {
        more.forEach(end -> longer.add(Lists.concat(start, end)));
      }
      all = longer;
    }
    return all;
  }

  /** Null also for a value that the column's type lacks, such as 1.5 for an int. */
  private @Nullable Bound bound(@Nullable Comparison comparison, @Nullable Object value) {
    if (comparison == null) {
      return null;
    }
    Object stored = StoredValues.equalTo(value, table.primaryKey().get(length));
    return stored == null ? null : new Bound(stored, comparison.test().accepts(0));
  }

  private boolean isEmptyRange(Bound from, Bound to) {
    int order =
        Values.order(table.primaryKey().get(length).type()).compare(from.value(), to.value());
    return order > 0 || (order == 0 && !(from.inclusive() && to.inclusive()));
  }

  String toCql() {
    List<Column> key = table.primaryKey();
    return Stream.concat(
            key.stream().limit(length).map(column -> column.toCql() + " = ?"),
            Stream.of(lower, upper)
                .filter(Objects::nonNull)
                .map(bound -> toCql(key.get(length), bound)))
        .collect(joining(" AND "));
  }

  static String toCql(Column column, Comparison bound) {
    return column.toCql()
        + (bound.test().isLowerBound() ? " >" : " <")
        + (bound.test().accepts(0) ? "= ?" : " ?");
  }

  @Override
  public String toString() {
    String prefix =
        table.primaryKey().stream().limit(length).map(Column::name).collect(joining(", "));
    boolean ranged = lower != null || upper != null;
    return "key ("
        + prefix
        + ")"
        + (ranged ? " and a range of " + table.primaryKey().get(length).name() : "");
  }
}
