package dev.accordjdbc.internal.dialect.access;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.operator.Cursors;
import dev.accordjdbc.internal.dialect.operator.SortKey;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one table that meet some conditions, asking the server for as few as it can.
 */
public final class TableAccess implements Operator {
  /** How much a read is expected to fetch, from least to most. */
  public enum Reach {
    ROW(0),
    ROWS(1),
    PARTITIONS(2),
    INDEX_VALUES(3),
    INDEX_RANGE(4),
    FILTERED_TABLE(5),
    TABLE(6);

    private final int cost;

    Reach(int cost) {
      this.cost = cost;
    }

    /** Below the number of reaches. */
    public int cost() {
      return cost;
    }
  }

  /**
   * What is read.
   *
   * @param locked whether it is read FOR UPDATE
   * @param pushDown false has it scanned whatever the conditions
   */
  public record Target(Table table, boolean locked, boolean pushDown) {}

  private final Target target;
  private final List<Expr> conditions;
  private final BitSet columns;
  private final List<Expr> joinKeys;
  private final boolean reversed;
  private final @Nullable KeyRange keys;
  private final @Nullable IndexSearch index;

  /** Conditions that the engine may check while it reads, with and without those on the key. */
  private final List<Expr> pure;

  private final List<Expr> pureBeyondKey;

  /** Conditions that read tables themselves or generate values, which are checked afterwards. */
  private final List<Expr> late;

  /**
   * Chooses an access.
   *
   * @param needed the columns that the caller reads, besides those of the conditions
   * @param joinKeys expressions on the row whose values {@link #fetch} will be given
   */
  public TableAccess(Target target, List<Expr> conditions, BitSet needed, List<Expr> joinKeys) {
    this(target, conditions, needed, joinKeys, false);
  }

  private TableAccess(
      Target target, List<Expr> conditions, BitSet needed, List<Expr> joinKeys, boolean reversed) {
    this.target = target;
    this.conditions = conditions;
    this.joinKeys = joinKeys;
    this.reversed = reversed;
    columns = Exprs.columns(Lists.concat(conditions, joinKeys));
    columns.or(needed);
    List<KeySet> sets = new ArrayList<>(List.of(KeySet.ofJoin(joinKeys)));
    for (Expr condition : conditions) {
      KeySet set = KeySet.of(condition);
      if (set != null) {
        sets.add(set);
      }
    }
    sets.sort(Comparator.comparingInt(KeySet::rank));
    keys = target.pushDown ? KeyRange.find(target.table, sets, conditions) : null;
    index =
        target.pushDown && keys == null ? IndexSearch.find(target.table, sets, conditions) : null;
    List<Expr> beyondKey = new ArrayList<>(conditions);
    if (keys != null) {
      beyondKey.removeAll(keys.enforced());
    }
    pure = Lists.filter(conditions, Exprs::isPure);
    pureBeyondKey = Lists.filter(beyondKey, Exprs::isPure);
    late =
        Lists.filter(
            conditions, c -> !Exprs.isPure(c) && (beyondKey.contains(c) || KeySet.of(c) == null));
  }

  public Reach reach() {
    if (keys != null) {
      return !keys.isWholeKey() ? Reach.PARTITIONS : keys.isOneSlice() ? Reach.ROW : Reach.ROWS;
    }
    if (index != null) {
      return index.values() != null ? Reach.INDEX_VALUES : Reach.INDEX_RANGE;
    }
    return conditions.isEmpty() ? Reach.TABLE : Reach.FILTERED_TABLE;
  }

  public boolean isKeyed() {
    return keys != null;
  }

  /** Whether the values given to {@link #fetch} narrow what it reads. */
  public boolean usesJoinKeys() {
    KeySet searched = index == null ? null : index.values();
    return keys != null ? keys.usesJoinKeys() : searched != null && searched.condition() == null;
  }

  /** The conditions that the choice of keys does not already ensure. */
  public List<Expr> conditionsBeyondKey() {
    return Lists.concat(pureBeyondKey, late);
  }

  public BitSet columns() {
    return columns;
  }

  /** The same rows in this order, or null if the server cannot give it. */
  public @Nullable TableAccess orderedBy(List<SortKey> order) {
    Boolean backwards = keys == null ? null : keys.reversedFor(order);
    if (backwards == null) {
      return null;
    }
    return backwards ? new TableAccess(target, conditions, columns, joinKeys, true) : this;
  }

  /** The slices that a keyed access reads. */
  public List<Slice> slices(Run run) {
    return requireNonNull(keys).slices(run, List.of()).slices();
  }

  @Override
  public RowCursor open(Run run, long wanted) {
    return read(run, List.of(), wanted);
  }

  /** Reads at least the rows whose join keys have these values, each once. */
  public RowCursor fetch(Run run, Collection<@Nullable Object[]> keyValues) {
    return read(run, keyValues, TableRead.NO_LIMIT);
  }

  private RowCursor read(Run run, Collection<@Nullable Object[]> keyValues, long wanted) {
    long limit = late.isEmpty() ? wanted : TableRead.NO_LIMIT;
    RowCursor rows;
    if (keys != null) {
      KeyRange.Slices found = keys.slices(run, keyValues);
      if (found.slices().isEmpty()) {
        return Cursors.EMPTY;
      }
      Access access = new Access.Keyed(found.slices(), reversed);
      rows = read(run, access, found.bounded() ? pureBeyondKey : pure, limit);
    } else if (index != null) {
      rows =
          Cursors.concat(
              index.scans(run, keyValues), scan -> read(run, scan, filterOf(scan), limit));
    } else {
      rows = read(run, new Access.Scan(List.of()), pure, limit);
    }
    return late.isEmpty() ? rows : Cursors.filter(rows, run, row -> Exprs.allHold(late, row, run));
  }

  /**
   * The engine offers every pending row to every scan. Unless each keeps only the values that it
   * asked the index for, a pending row would come once for each value.
   */
  private List<Expr> filterOf(Access.Scan scan) {
    List<Expr> filter = new ArrayList<>();
    for (Access.IndexCondition asked : scan.conditions()) {
      DataType type = asked.column().type();
      Expr value = new Expr.Constant(asked.value(), type);
      filter.add(
          new Comparison(
              Comparison.Test.of(asked.operator()),
              Expr.ColumnRef.of(asked.column()),
              value,
              type));
    }
    filter.addAll(pure);
    return filter;
  }

  private RowCursor read(Run run, Access access, List<Expr> filter, long limit) {
    Predicate<@Nullable Object[]> test =
        filter.isEmpty() ? null : row -> Exprs.allHold(filter, row, run);
    TableRead.Purpose purpose = target.locked ? TableRead.Purpose.FOR_UPDATE : run.purpose();
    return run.context()
        .reader()
        .read(new TableRead(target.table, access, columns, test, limit, purpose, null));
  }

  @Override
  public String describe() {
    List<Expr> filter = conditionsBeyondKey();
    return (keys != null ? "Read " : "Scan ")
        + target.table
        + (keys != null ? " by " + keys : index != null ? " through " + index : "")
        + (reversed ? " backwards" : "")
        + (target.locked ? " for update" : "")
        + (filter.isEmpty() ? "" : ", keeping " + Exprs.join(filter, " AND "))
        + ": "
        + cql();
  }

  /** The request for one key or token range. The engine may ask for several keys in one. */
  private String cql() {
    Table table = target.table;
    String token =
        table.partitionKey().stream().map(Column::toCql).collect(joining(", ", "token(", ")"));
    String where =
        keys != null
            ? keys.toCql()
            : index != null ? index.toCql() : token + " > ? AND " + token + " <= ?";
    return table.columns().stream()
        .filter(column -> column.isKey() || columns.get(column.index()))
        .map(Column::toCql)
        .collect(joining(", ", "SELECT ", " FROM " + table.name().toCql() + " WHERE " + where));
  }
}
