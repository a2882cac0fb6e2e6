package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that one transaction has read and written, and how much that is. */
final class Memory {
  /** About what the objects for one remembered row take. */
  private static final int ROW_OVERHEAD = 320;

  private static final int CELL_OVERHEAD = 72;

  /** The bytes allowed for each row that may be remembered, so that wide rows count for more. */
  private static final int BYTES_PER_ROW = 400;

  final List<RowState> states = new ArrayList<>();
  final List<RangeRead> ranges = new ArrayList<>();

  /** The row of each write, oldest first. */
  final List<RowState> writes = new ArrayList<>();

  /** The writes themselves, in the same order. */
  private final List<Write> log = new ArrayList<>();

  /** Every table that has had a write, even one since rolled back. */
  final Set<Table> writtenTables = new HashSet<>(4);

  private final Map<Partition.Id, Partition> partitions = new HashMap<>();
  private final int mostRows;
  private final long mostBytes;
  private long bytes;
  private int writtenRows;
  private int checkedRows;

  Memory(Settings settings) {
    mostRows =
        Math.max(
            settings.get(Option.MAX_REMEMBERED_ROWS),
            settings.get(Option.MAX_TRANSACTION_ROWS) + 1);
    mostBytes = (long) mostRows * BYTES_PER_ROW + settings.get(Option.MAX_TRANSACTION_BYTES);
  }

  @Nullable Partition partition(Table table, List<Object> key) {
    return partitions.isEmpty() ? null : partitions.get(Partition.Id.of(table, key));
  }

  @Nullable RowState find(Table table, List<Object> key) {
    Partition partition = partition(table, key);
    return partition == null ? null : partition.find(key);
  }

  RowState state(Table table, List<Object> key) {
    Partition partition = partitions.computeIfAbsent(Partition.Id.of(table, key), Partition::new);
    RowState state = partition.find(key);
    if (state == null) {
      state = new RowState(partition, key);
      partition.add(state);
      states.add(state);
      bytes += ROW_OVERHEAD;
    }
    return state;
  }

  void observe(RowState state, @Nullable ByteBuffer @Nullable [] stored, BitSet columns) {
    for (int i = columns.nextSetBit(0); i >= 0 && stored != null; i = columns.nextSetBit(i + 1)) {
      ByteBuffer cell = stored[i];
      bytes += cell == null || state.known().get(i) ? 0 : CELL_OVERHEAD + cell.remaining();
    }
    state.observe(stored, columns);
  }

  void extend(RangeRead range, List<Object> key) {
    range.keys.add(key);
    bytes += CELL_OVERHEAD;
  }

  void rely(RowState state, Reliance reliance) {
    if (state.reliance == Reliance.IF_WRITTEN
        && reliance != Reliance.IF_WRITTEN
        && state.table().storage().isAccord()) {
      checkedRows++;
    }
    state.reliance = state.reliance.orStronger(reliance);
  }

  /** Whether less than so many times the bound is in use. */
  boolean hasRoom(int times) {
    return states.size() + ranges.size() < (long) mostRows * times && bytes < mostBytes * times;
  }

  /** Rows of Accord tables that a commit there would check, written or not. */
  int checkedRows() {
    return checkedRows;
  }

  int writtenRows() {
    return writtenRows;
  }

  /** A row that is written again and again keeps each step, for savepoints. */
  boolean hasRoomForWrite() {
    return writes.size() < mostRows;
  }

  void push(
      RowState state,
      Write.Effect effect,
      @Nullable Object[] values,
      BitSet cells,
      Map<Column, Adjustment> adjustments) {
    boolean first = state.write == null;
    writes.add(state);
    writtenTables.add(state.table());
    state.write = new Write(effect, values, cells, adjustments, writes.size(), state.write);
    log.add(state.write);
    if (first) {
      writtenRows++;
      state.partition.writeChanged(state);
    }
  }

  /** Drops the newest writes until so many are left. */
  void undoTo(int count) {
    while (writes.size() > count) {
      RowState state = writes.remove(writes.size() - 1);
      state.write = log.remove(log.size() - 1).previous();
      if (state.write == null) {
        writtenRows--;
        state.partition.writeChanged(state);
      }
    }
  }

  /** The write with this number, if there is one. */
  @Nullable Write write(int number) {
    return number >= 1 && number <= log.size() ? log.get(number - 1) : null;
  }

  boolean hasWritten(Table table) {
    return writtenTables.contains(table)
        && writes.stream().anyMatch(state -> state.table() == table);
  }

  /**
   * Makes what was read under an earlier definition of the table count for the partitions that are
   * in use under this one. Otherwise a schema change between a read and a write would lose the
   * guard.
   */
  void carryOver(Table table) {
    for (int i = states.size() - 1; i >= 0; i--) {
      RowState old = states.get(i);
      if (old.table() != table
          && old.table().definition().id().equals(table.definition().id())
          && old.isObserved()
          && (old.shown || old.reliance != Reliance.IF_WRITTEN)
          && partition(table, old.key) != null) {
        RowState state = state(table, old.key);
        state.adoptByName(old);
        rely(state, old.reliance);
      }
    }
  }

  /**
   * The rows of a table that the first so many writes touched, in the order of their first write.
   */
  List<RowState> written(Table table, int count) {
    return !writtenTables.contains(table)
        ? List.of()
        : writes.stream().limit(count).filter(state -> state.table() == table).distinct().toList();
  }

  /** Drops every write, and every read of which the application saw only an update count. */
  void keepOnlyShown() {
    for (RowState state : writes) {
      Write write = state.write;
      if (write != null) {
        write.adjustments().keySet().stream().filter(state::wasReadOnce).forEach(state::forget);
      }
    }
    undoTo(0);
    List<RowState> before = List.copyOf(states);
    states.clear();
    partitions.clear();
    ranges.removeIf(range -> !range.shown);
    checkedRows = 0;
    bytes = 0;
    for (RowState old : before) {
      if (old.shown) {
        RowState kept = state(old.table(), old.key);
        kept.adopt(old);
        kept.shown = true;
        kept.locked = old.locked;
        rely(kept, old.reliance);
      }
    }
  }
}
