package dev.accordjdbc.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import dev.accordjdbc.internal.engine.commit.Addition;
import dev.accordjdbc.internal.engine.commit.Change;
import dev.accordjdbc.internal.engine.commit.CommitPlan;
import dev.accordjdbc.internal.engine.commit.Condition;
import dev.accordjdbc.internal.engine.commit.Guard;
import dev.accordjdbc.internal.engine.commit.Stamps;
import dev.accordjdbc.internal.engine.commit.Target;
import dev.accordjdbc.internal.engine.read.RowCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what a transaction remembers into guards and net writes. */
final class CommitPlanner {
  private final Transaction transaction;
  private final boolean writing;
  private final List<Guard> guards = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private final List<Addition> additions = new ArrayList<>();

  /** What each guard stands for: a RowState or a RangeRead. */
  private final IdentityHashMap<Guard, Object> origins = new IdentityHashMap<>();

  private final Set<RowState> guardedByRange = new HashSet<>();
  private boolean contradicted;

  CommitPlanner(Transaction transaction) {
    this.transaction = transaction;
    writing = transaction.hasWrites() || transaction.locks;
  }

  CommitPlan plan() {
    Set<List<Object>> planned = new HashSet<>();
    for (RangeRead range : transaction.memory.ranges) {
      List<Object> identity =
          List.of(range.table, range.slice, range.reversed, range.keys, range.exhausted);
      if (transaction.scope.covers(range.table, range.slice.prefix()) && planned.add(identity)) {
        new RangeGuards(range, this::conditionsWithinRange).forEach(guard -> add(guard, range));
      }
    }
    transaction.memory.states.forEach(this::planRow);
    return new CommitPlan(guards, changes, additions);
  }

  @Nullable Object originOf(Guard guard) {
    return origins.get(guard);
  }

  /**
   * Whether the commit must fail whatever it finds: a guarded row was seen in two states, or a
   * guess cannot be proved.
   */
  boolean isContradicted() {
    return contradicted;
  }

  /** A row that is only read is checked by the same read that checks its place in the range. */
  private List<Condition> conditionsWithinRange(RangeRead range, List<Object> key) {
    RowState state = transaction.memory.find(range.table, key);
    if (state == null
        || state.write != null
        || state.stored() == null
        || state.isContradicted()
        || (state.shown && !range.shown)
        || !guardedByRange.add(state)) {
      return List.of();
    }
    return unchanged(state, state.known());
  }

  private void planRow(RowState state) {
    boolean checked = state.isObserved() && isChecked(state) && !guardedByRange.contains(state);
    Write write = state.write;
    if (!checked && write == null) {
      return;
    }
    RowCodec codec = RowCodec.of(state.table());
    Target target = Target.of(state.table(), codec.encodeKey(state.key));
    BitSet added = write == null ? new BitSet() : planAdditions(state, write, target);
    if (checked) {
      contradicted |= state.isContradicted();
      planGuard(state, target, added);
    }
    if (write != null) {
      planChange(state, write, target, added);
    } else if (state.locked) {
      Column stamp = Tokens.stamp(state.table());
      changes.add(
          new Change(
              target,
              Change.Operation.UPDATE,
              Map.of(stamp, requireNonNull(codec.encode(stamp.index(), Stamps.next())))));
    }
  }

  private boolean isChecked(RowState state) {
    return state.isInWrittenRow()
        || state.reliance == Reliance.ALWAYS
        || (state.reliance == Reliance.IF_ABLE
            && writing
            && transaction.scope.covers(state.table(), state.key));
  }

  /** Returns the cells that the server will add to, which need no guard of their own. */
  private BitSet planAdditions(RowState state, Write write, Target target) {
    BitSet added = new BitSet();
    for (Adjustment adjustment : write.adjustments().values()) {
      Column column = adjustment.column();
      Addition addition =
          state.wasReadOnce(column) && isPlainSum(state, write, adjustment)
              ? Addition.of(target, adjustment)
              : null;
      if (addition != null) {
        additions.add(addition);
        origins.put(addition.guard(), state);
        added.set(column.index());
      }
    }
    return added;
  }

  /** False where rounding to the column's scale made the new value something else. */
  private static boolean isPlainSum(RowState state, Write write, Adjustment adjustment) {
    int column = adjustment.column().index();
    @Nullable ByteBuffer[] stored = state.stored();
    Object before =
        stored == null ? null : RowCodec.of(state.table()).decode(column, stored[column]);
    Object after = write.values()[column];
    return before != null
        && after != null
        && Addition.decimal(before)
                .add(Addition.decimal(adjustment.delta()))
                .compareTo(Addition.decimal(after))
            == 0;
  }

  private void planGuard(RowState state, Target target, BitSet added) {
    boolean required = state.isInWrittenRow() || state.reliance == Reliance.ALWAYS;
    if (state.stored() == null) {
      add(new Guard(target, Guard.Presence.ABSENT, List.of(), required), state);
      return;
    }
    BitSet columns = (BitSet) state.known().clone();
    columns.andNot(added);
    // The server holds 0 equal to 0.00, so it cannot prove a guess that was used as the value.
    contradicted |=
        transaction.guessed
            && state.isInWrittenRow()
            && columns.stream()
                .anyMatch(i -> !ServerOrder.hasOneEncoding(state.table().columns().get(i).type()));
    if (!columns.isEmpty() || (added.isEmpty() && !state.isStatics())) {
      Guard.Presence presence = state.isStatics() ? Guard.Presence.EITHER : Guard.Presence.PRESENT;
      add(new Guard(target, presence, unchanged(state, columns), required), state);
    }
  }

  private static List<Condition> unchanged(RowState state, BitSet columns) {
    @Nullable ByteBuffer[] stored = requireNonNull(state.stored());
    List<Condition> conditions = new ArrayList<>(columns.cardinality());
    for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
      conditions.add(Condition.unchanged(state.table().columns().get(i), stored[i]));
    }
    return conditions;
  }

  private void planChange(RowState state, Write write, Target target, BitSet added) {
    boolean absent = state.isObserved() && state.stored() == null;
    if (write.effect() == Write.Effect.DELETE) {
      if (!absent) {
        changes.add(new Change(target, Change.Operation.DELETE, Map.of()));
      }
      return;
    }
    RowCodec codec = RowCodec.of(state.table());
    Map<Column, @Nullable ByteBuffer> cells = new LinkedHashMap<>();
    boolean holdsValue = !added.isEmpty();
    BitSet set = write.cells();
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      Object value = write.values()[i];
      holdsValue |= value != null;
      // A new row has nothing to erase, and every NULL written is a tombstone.
      if (!added.get(i) && (value != null || !absent)) {
        cells.put(state.table().columns().get(i), codec.encode(i, value));
      }
    }
    // A row that an UPDATE made lives only as long as one of its cells, so it gets a marker.
    boolean marks =
        write.effect() != Write.Effect.UPDATE
            || (!holdsValue && !cells.isEmpty() && !state.isStatics());
    if (marks || !cells.isEmpty()) {
      changes.add(
          new Change(target, marks ? Change.Operation.INSERT : Change.Operation.UPDATE, cells));
    }
  }

  private void add(Guard guard, Object origin) {
    guards.add(guard);
    origins.put(guard, origin);
  }
}
