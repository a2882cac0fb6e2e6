package dev.accordjdbc.internal.dialect.dml;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.bind.Environment;
import dev.accordjdbc.internal.dialect.bind.ExpressionBinder;
import dev.accordjdbc.internal.dialect.bind.Scope;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.operator.Cursors;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Inserts rows, and for each that is there already changes the one there, or leaves it. */
final class Conflicts {
  /** A row that was there, or that the statement adds. */
  private static final class Entry {
    final @Nullable Object @Nullable [] before;
    @Nullable Object[] row;
    boolean written;

    Entry(@Nullable Object @Nullable [] before, @Nullable Object[] row) {
      this.before = before;
      this.row = row;
    }
  }

  private final Table table;
  private final RowRules rules;

  /** The primary key or unique columns on which a row counts as being there. */
  private final List<List<Column>> arbiters;

  /** These read the row that is there, and after it the proposed one. */
  private final @Nullable Assignments assignments;

  private final List<Expr> where;

  /** Whether one statement may write a row twice. */
  private final boolean repeats;

  private Conflicts(
      Targets target,
      List<List<Column>> arbiters,
      @Nullable Assignments assignments,
      List<Expr> where,
      boolean repeats) {
    table = target.table();
    rules = target.rules();
    this.arbiters = arbiters;
    this.assignments = assignments;
    this.where = where;
    this.repeats = repeats;
  }

  /** What an UPSERT of these columns means when it has to know the row. */
  static Conflicts ofUpsert(Targets target, List<Column> listed) {
    Table table = target.table();
    List<Column> columns = listed.stream().filter(column -> !column.isKey()).toList();
    List<Expr> proposed = Exprs.shift(references(columns), table.columns().size());
    Assignments assignments = new Assignments(table, target.rules(), columns, proposed);
    return new Conflicts(target, List.of(table.primaryKey()), assignments, List.of(), true);
  }

  static Conflicts bind(WriteNode.OnConflict node, Targets target, Environment environment) {
    List<ResultColumn> columns =
        target.part().scope().columns().stream().map(Scope.Visible::column).toList();
    Scope excluded =
        Scope.of(List.of("excluded"), columns, columns.size()).qualifying(column -> true);
    ExpressionBinder binder =
        new ExpressionBinder(environment, target.part().scope().and(excluded));
    return new Conflicts(
        target,
        arbiters(node, target),
        node.assignments().isEmpty() ? null : Assignments.bind(node.assignments(), target, binder),
        binder.conditions(node.where()),
        node.columns().isEmpty() && node.constraint() == null);
  }

  private static List<List<Column>> arbiters(WriteNode.OnConflict node, Targets target) {
    Table table = target.table();
    Map<String, List<Column>> all = new LinkedHashMap<>();
    all.put(table.name().name() + "_pkey", table.primaryKey());
    for (Constraint constraint : table.definition().constraints()) {
      if (constraint instanceof Constraint.Unique unique) {
        all.put(
            unique.name(),
            unique.columns().stream().map(name -> requireNonNull(table.column(name))).toList());
      }
    }
    Set<Column> named =
        Set.copyOf(
            target.columns(
                node.columns().stream().map(name -> new Node.Name(List.of(name))).toList()));
    all.values().removeIf(columns -> !named.isEmpty() && !named.equals(Set.copyOf(columns)));
    all.keySet().removeIf(name -> node.constraint() != null && !name.equals(node.constraint()));
    if (all.isEmpty()) {
      throw Failure.SYNTAX.because(
          "ON CONFLICT names neither the primary key nor a unique constraint of " + table + ".");
    }
    return List.copyOf(all.values());
  }

  void resolve(
      List<@Nullable Object[]> proposed, List<Column> returned, Run run, RowChanges changes) {
    Map<List<Column>, Map<Object, Entry>> entries = readExisting(proposed, returned, run);
    List<Entry> written = new ArrayList<>();
    for (@Nullable Object[] row : proposed) {
      Entry entry = find(entries, row);
      if (entry == null) {
        rules.check(row, run);
        entry = new Entry(null, row);
        remember(entries, entry);
      } else if (!change(entries, entry, row, run)) {
        continue;
      }
      if (entry.written) {
        changes.count(entry.row);
      } else {
        written.add(entry);
      }
      entry.written = true;
    }
    for (Entry entry : written) {
      if (entry.before == null) {
        changes.insert(entry.row);
      } else {
        changes.update(entry.before, entry.row, requireNonNull(assignments).changed());
      }
    }
  }

  private boolean change(
      Map<List<Column>, Map<Object, Entry>> entries,
      Entry entry,
      @Nullable Object[] proposed,
      Run run) {
    if (assignments == null) {
      return false;
    }
    if (entry.written && !repeats) {
      throw Failure.CARDINALITY.because(
          "ON CONFLICT DO UPDATE would change one row of " + table + " twice.");
    }
    @Nullable Object[] both = Arrays.copyOf(entry.row, 2 * proposed.length);
    System.arraycopy(proposed, 0, both, proposed.length, proposed.length);
    if (!Exprs.allHold(where, both, run)) {
      return false;
    }
    entries.forEach((arbiter, byKey) -> byKey.remove(key(arbiter, entry.row)));
    entry.row = assignments.apply(both, proposed.length, run);
    remember(entries, entry);
    return true;
  }

  private Map<List<Column>, Map<Object, Entry>> readExisting(
      List<@Nullable Object[]> proposed, List<Column> returned, Run run) {
    BitSet needed = Exprs.columns(where);
    needed.or(Targets.indexes(returned));
    if (assignments != null) {
      needed.or(assignments.read());
    }
    Map<List<Column>, Map<Object, Entry>> entries = new LinkedHashMap<>();
    for (List<Column> arbiter : arbiters) {
      needed.or(Targets.indexes(arbiter));
      entries.put(arbiter, new HashMap<>());
    }
    for (List<Column> arbiter : arbiters) {
      Map<Object, @Nullable Object[]> wanted = new LinkedHashMap<>();
      for (@Nullable Object[] row : proposed) {
        Object key = key(arbiter, row);
        if (key != null) {
          wanted.put(key, values(arbiter, row));
        }
      }
      try (RowCursor rows =
          wanted.isEmpty()
              ? Cursors.EMPTY
              : read(arbiter, wanted.values(), needed.get(0, table.columns().size()), run)) {
        for (var row = rows.next(); row != null; row = rows.next()) {
          if (wanted.containsKey(key(arbiter, row)) && find(entries, row) == null) {
            remember(entries, new Entry(row, row));
          }
        }
      }
    }
    return entries;
  }

  private RowCursor read(
      List<Column> arbiter, Collection<@Nullable Object[]> values, BitSet needed, Run run) {
    if (!arbiter.equals(table.primaryKey())) {
      return new TableAccess(
              new TableAccess.Target(table, false, true), List.of(), needed, references(arbiter))
          .fetch(run, values);
    }
    List<Slice> slices = values.stream().map(key -> Slice.of(List.of(key))).toList();
    return run.context()
        .reader()
        .read(
            new TableRead(
                table,
                new Access.Keyed(slices, false),
                needed,
                null,
                TableRead.NO_LIMIT,
                run.purpose(),
                null));
  }

  private static @Nullable Entry find(
      Map<List<Column>, Map<Object, Entry>> entries, @Nullable Object[] row) {
    for (Map.Entry<List<Column>, Map<Object, Entry>> arbiter : entries.entrySet()) {
      Entry entry = arbiter.getValue().get(key(arbiter.getKey(), row));
      if (entry != null) {
        return entry;
      }
    }
    return null;
  }

  private static void remember(Map<List<Column>, Map<Object, Entry>> entries, Entry entry) {
    entries.forEach(
        (arbiter, byKey) -> {
          Object key = key(arbiter, entry.row);
          if (key != null) {
            byKey.put(key, entry);
          }
        });
  }

  private static @Nullable Object key(List<Column> arbiter, @Nullable Object[] row) {
    return RowKeys.forEquality(values(arbiter, row));
  }

  private static @Nullable Object[] values(List<Column> columns, @Nullable Object[] row) {
    return columns.stream().map(column -> row[column.index()]).toArray();
  }

  private static List<Expr> references(List<Column> columns) {
    return columns.stream().<Expr>map(Expr.ColumnRef::of).toList();
  }
}
