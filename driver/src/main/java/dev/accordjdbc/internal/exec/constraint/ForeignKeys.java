package dev.accordjdbc.internal.exec.constraint;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * FOREIGN KEY, for one statement.
 *
 * <p>A new child guards its parent and advances the parent's token. Removing a parent guards that
 * token before it looks for children. So whichever of the two commits second fails, and children of
 * one parent never conflict with each other.
 */
final class ForeignKeys {
  /** Changes of a table whose children have not been seen to yet. */
  private record Round(Table table, List<RowChange> changes) {}

  private final Enforcement enforcement;
  private final RowFinder finder;
  private final Queue<Round> rounds = new ArrayDeque<>();

  /** Actions that change children. They wait for all deletes, which may remove those children. */
  private final Queue<Runnable> updates = new ArrayDeque<>();

  /** The newest state of each row that needs a parent, by the identity of its key. */
  private final Map<Link, Map<List<Object>, @Nullable Object[]>> newChildren =
      new LinkedHashMap<>();

  /** Values that parents gave up under NO ACTION. */
  private final Map<Link, List<List<Object>>> vacated = new LinkedHashMap<>();

  private long cascaded;

  ForeignKeys(Enforcement enforcement) {
    this.enforcement = enforcement;
    finder = enforcement.finder();
  }

  void write(HeldWrites writes) {
    Table table = writes.table();
    List<RowChange> changes = enforcement.release(writes);
    if (changes.isEmpty()) {
      return;
    }
    rounds.add(new Round(table, changes));
    for (Constraint constraint : table.definition().constraints()) {
      if (constraint instanceof Constraint.ForeignKey key && key.enforced()) {
        noteChildren(table, key, changes);
      }
    }
  }

  /** Carries out the referential actions, then checks what the statement has left. */
  void finish() {
    while (!rounds.isEmpty() || !updates.isEmpty()) {
      enforcement.context().checkAlive();
      if (rounds.isEmpty()) {
        updates.remove().run();
      } else {
        follow(rounds.remove());
      }
    }
    vacated.forEach(
        (link, values) -> {
          Set<List<Object>> taken = parents(link, values).keySet();
          refuseChildren(
              link, values.stream().filter(v -> !taken.contains(ColumnSet.identity(v))).toList());
        });
    newChildren.forEach(
        (link, rows) -> {
          Table parent = link.parent().table();
          for (@Nullable Object[] row : requireParents(link, rows.values())) {
            enforcement.context().tokens().advance(parent, parent.keyOf(row));
          }
        });
  }

  /** Returns the parents of the given rows, all of which must have one. */
  Collection<@Nullable Object[]> requireParents(
      Link link, Collection<@Nullable Object[]> children) {
    List<List<Object>> wanted =
        children.stream().map(link.child()::valuesIn).filter(Objects::nonNull).toList();
    Map<List<Object>, @Nullable Object[]> parents = parents(link, wanted);
    for (List<Object> values : wanted) {
      if (!parents.containsKey(ColumnSet.identity(values))) {
        throw link.noParent(values);
      }
    }
    return parents.values();
  }

  private void noteChildren(Table table, Constraint.ForeignKey key, List<RowChange> changes) {
    ColumnSet columns = ColumnSet.of(table, key.columns());
    List<RowChange> moved = changes.stream().filter(change -> !change.keeps(columns)).toList();
    if (moved.isEmpty()) {
      return;
    }
    ColumnSet primaryKey = ColumnSet.keyOf(table);
    Map<List<Object>, @Nullable Object[]> rows =
        newChildren.computeIfAbsent(
            Link.of(enforcement.catalog(), table, key), link -> new LinkedHashMap<>());
    moved.forEach(change -> rows.remove(primaryKey.identityIn(change.before())));
    for (RowChange change : moved) {
      @Nullable Object[] after = change.after();
      if (after != null) {
        rows.put(ColumnSet.identity(table.keyOf(after)), after);
      }
    }
  }

  private void follow(Round round) {
    for (ClusterCatalog.Reference reference :
        enforcement.catalog().referencing(round.table().name())) {
      Constraint.ForeignKey key = reference.key();
      if (key.enforced()) {
        ColumnSet parent = ColumnSet.of(round.table(), key.parentColumns());
        follow(
            new Link(key, ColumnSet.of(reference.child(), key.columns()), parent), round.changes());
      }
    }
  }

  /** Sees to the children of parents that were deleted or whose referenced values changed. */
  private void follow(Link link, List<RowChange> changes) {
    ColumnSet parent = link.parent();
    List<List<Object>> restricted = new ArrayList<>();
    List<RowChange> acting = new ArrayList<>();
    List<List<Object>> guarded = new ArrayList<>();
    for (RowChange change : changes) {
      @Nullable Object[] before = change.before();
      List<Object> values = parent.valuesIn(before);
      if (before == null || values == null || change.keeps(parent)) {
        continue;
      }
      // Tokens go by primary key, so a parent that keeps its values under a new key guards too.
      guarded.add(parent.table().keyOf(before));
      if (parent.same(before, change.after())) {
        continue;
      }
      switch (Cascade.actionOn(link, change)) {
        case NO_ACTION -> vacated.computeIfAbsent(link, l -> new ArrayList<>()).add(values);
        case RESTRICT -> restricted.add(values);
        case CASCADE, SET_NULL -> acting.add(change);
        case SET_DEFAULT -> {
          acting.add(change);
          // The default may be the very value that is going away.
          vacated.computeIfAbsent(link, l -> new ArrayList<>()).add(values);
        }
      }
    }
    if (guarded.isEmpty()) {
      return;
    }
    enforcement.context().tokens().guardAll(parent.table(), guarded);
    refuseChildren(link, restricted);
    Map<Boolean, List<RowChange>> deleting =
        acting.stream().collect(Collectors.partitioningBy(change -> Cascade.deletes(link, change)));
    act(link, requireNonNull(deleting.get(true)));
    updates.add(() -> act(link, requireNonNull(deleting.get(false))));
  }

  private void act(Link link, List<RowChange> parents) {
    if (!parents.isEmpty()) {
      Cascade cascade = new Cascade(enforcement, link, parents);
      long allowed = enforcement.context().writeLimit() - cascaded;
      List<@Nullable Object[]> children =
          finder.matching(
              link.child(),
              stored(link.child(), cascade.oldValues()),
              cascade.columnsNeeded(),
              allowed + 1);
      cascaded += children.size();
      if (children.size() > allowed) {
        throw Failure.LIMIT.because(
            "Foreign key "
                + link.key().name()
                + " would change more rows of "
                + link.child().table()
                + " than one commit may hold. Change them first, in pieces, or raise maxTransactionRows.");
      }
      write(cascade.writesFor(children));
    }
  }

  private void refuseChildren(Link link, List<List<Object>> parentValues) {
    ColumnSet child = link.child();
    List<@Nullable Object[]> children =
        finder.matching(child, stored(child, parentValues), child.indexes(), 1);
    if (!children.isEmpty()) {
      throw link.stillReferenced(requireNonNull(child.valuesIn(children.get(0))));
    }
  }

  /** The parents that hold any of the values, by the identity of those values. */
  private Map<List<Object>, @Nullable Object[]> parents(Link link, List<List<Object>> values) {
    ColumnSet parent = link.parent();
    Table table = parent.table();
    List<List<Object>> stored = stored(parent, values);
    Map<List<Object>, @Nullable Object[]> found = new LinkedHashMap<>();
    if (stored.isEmpty()) {
      return found;
    }
    Collection<@Nullable Object[]> rows =
        parent.columns().containsAll(table.primaryKey())
            ? finder
                .byKeys(
                    table, RowFinder.project(parent, stored, table.primaryKey()), parent.indexes())
                .values()
            : enforcement.claims().holders(parent, stored);
    for (@Nullable Object[] row : rows) {
      List<Object> identity = parent.identityIn(row);
      if (identity != null) {
        found.put(identity, row);
      }
    }
    return found;
  }

  private static List<List<Object>> stored(ColumnSet columns, List<List<Object>> values) {
    return values.stream().map(columns::asStored).filter(Objects::nonNull).toList();
  }
}
