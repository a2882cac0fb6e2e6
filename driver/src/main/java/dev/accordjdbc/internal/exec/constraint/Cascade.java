package dev.accordjdbc.internal.exec.constraint;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.dml.RowRules;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What CASCADE, SET NULL and SET DEFAULT make of the children of changed parents. */
final class Cascade {
  private static final int COMPILED_TABLES = 500;
  private static final LoadingCache<Table, RowRules> RULES =
      Caffeine.newBuilder()
          .maximumSize(COMPILED_TABLES)
          .executor(Runnable::run)
          .build(RowRules::new);

  private final Enforcement enforcement;
  private final Link link;
  private final Table table;
  private final List<List<Object>> oldValues = new ArrayList<>();
  private final Map<List<Object>, RowChange> parents = new HashMap<>();

  Cascade(Enforcement enforcement, Link link, List<RowChange> changes) {
    this.enforcement = enforcement;
    this.link = link;
    table = link.child().table();
    for (RowChange change : changes) {
      List<Object> values = requireNonNull(link.parent().valuesIn(change.before()));
      oldValues.add(values);
      parents.put(ColumnSet.identity(values), change);
    }
  }

  static Constraint.Action actionOn(Link link, RowChange parent) {
    return parent.after() == null ? link.key().onDelete() : link.key().onUpdate();
  }

  List<List<Object>> oldValues() {
    return oldValues;
  }

  /** A child that stays is checked as a whole, and is copied if its key changes. */
  BitSet columnsNeeded() {
    return parents.values().stream().allMatch(parent -> deletes(link, parent))
        ? link.child().indexes()
        : new ColumnSet(table, table.columns()).indexes();
  }

  HeldWrites writesFor(List<@Nullable Object[]> children) {
    HeldWrites writes = new HeldWrites(table, enforcement.watchedColumns(table));
    ColumnSet primaryKey = ColumnSet.keyOf(table);
    BitSet changed = link.child().indexes();
    changed.andNot(primaryKey.indexes());

    List<@Nullable Object[]> moved = new ArrayList<>();
    for (@Nullable Object[] child : children) {
      RowChange parent = requireNonNull(parents.get(link.child().identityIn(child)));
      if (deletes(link, parent)) {
        writes.delete(table, child);
        continue;
      }
      @Nullable Object[] row = follow(child, parent);
      if (primaryKey.same(child, row)) {
        if (!changed.isEmpty()) {
          writes.update(table, row, changed);
        }
      } else {
        writes.delete(table, child);
        writes.keyChanged(table, child, row);
        moved.add(row);
      }
    }
    refuseTakenKeys(children, moved);
    moved.forEach(row -> writes.insert(table, row));
    return writes;
  }

  static boolean deletes(Link link, RowChange parent) {
    return parent.after() == null && link.key().onDelete() == Constraint.Action.CASCADE;
  }

  private @Nullable Object[] follow(@Nullable Object[] child, RowChange parent) {
    RowRules rules = RULES.get(table);
    @Nullable Object[] row = child.clone();
    for (int i = 0; i < link.child().columns().size(); i++) {
      Column column = link.child().columns().get(i);
      row[column.index()] =
          switch (actionOn(link, parent)) {
            case CASCADE -> requireNonNull(parent.after())[link.parent().columns().get(i).index()];
            case SET_DEFAULT -> rules.defaultValue(column, enforcement.context());
            default -> null;
          };
    }
    rules.change(row, link.child().indexes(), enforcement.context());
    return row;
  }

  private void refuseTakenKeys(List<@Nullable Object[]> children, List<@Nullable Object[]> moved) {
    ColumnSet primaryKey = ColumnSet.keyOf(table);
    List<List<Object>> keys = moved.stream().map(table::keyOf).toList();
    Set<List<Object>> taken =
        new HashSet<>(enforcement.finder().byKeys(table, keys, new BitSet()).keySet());
    children.forEach(child -> taken.remove(primaryKey.identityIn(child)));
    for (List<Object> key : keys) {
      if (!taken.add(ColumnSet.identity(key))) {
        throw Failure.DUPLICATE_KEY.because(
            "Foreign key "
                + link.key().name()
                + " would give two rows of "
                + table
                + " the key "
                + primaryKey.describe(key)
                + ".");
      }
    }
  }
}
