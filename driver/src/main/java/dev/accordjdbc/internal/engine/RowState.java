package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction has seen of one row, or of a partition's static values, and has done to it.
 */
final class RowState {
  final Partition partition;

  /** The whole primary key; for static values, the partition key. */
  final List<Object> key;

  @Nullable Write write;
  Reliance reliance = Reliance.IF_WRITTEN;

  /** The application was given values of it, or told that it is absent. */
  boolean shown;

  /** How often write statements have looked it up. A plain INSERT does so once. */
  int lookupsByWrites;

  /** For a token: the commit advances it. */
  boolean locked;

  /** The column that a versioned statement compared. */
  @Nullable Column version;

  private boolean observed;
  private @Nullable ByteBuffer @Nullable [] stored;
  private final BitSet known = new BitSet();
  private final BitSet readAgain = new BitSet();
  private boolean contradicted;

  RowState(Partition partition, List<Object> key) {
    this.partition = partition;
    this.key = key;
  }

  Table table() {
    return partition.table;
  }

  boolean isStatics() {
    return key.size() < table().primaryKey().size();
  }

  /** Whether it has a pending write. Static values are a part of every row of their partition. */
  boolean isInWrittenRow() {
    return write != null || (isStatics() && !partition.writtenRows().isEmpty());
  }

  /** Whether a read or a write has settled if the row exists. */
  boolean isSettled() {
    return observed || write != null;
  }

  /** Keeps the first value seen of each cell, which is what the commit guards. */
  void observe(@Nullable ByteBuffer @Nullable [] row, BitSet columns) {
    if (!observed) {
      observed = true;
      stored = row == null ? null : new ByteBuffer[row.length];
    }
    if (row == null || stored == null) {
      contradicted |= (row == null) != (stored == null);
      return;
    }
    for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
      if (known.get(i)) {
        readAgain.set(i);
        contradicted |= !Objects.equals(stored[i], row[i]);
      } else {
        known.set(i);
        stored[i] = row[i];
      }
    }
  }

  /** Notes a read that a pending write answered, which may rest on the stored values too. */
  void touch(BitSet columns) {
    for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
      if (known.get(i)) {
        readAgain.set(i);
      }
    }
  }

  /** Has a cell read afresh next time. */
  void forget(Column column) {
    known.clear(column.index());
    if (stored != null) {
      stored[column.index()] = null;
    }
  }

  boolean isObserved() {
    return observed;
  }

  /** Whether two reads found different things, so that no guard could vouch for both. */
  boolean isContradicted() {
    return contradicted;
  }

  /** Whether {@link #stored} can stand in for a read of these columns. */
  boolean knows(BitSet columns) {
    if (!observed || contradicted) {
      return false;
    }
    for (int i = columns.nextSetBit(0); i >= 0 && stored != null; i = columns.nextSetBit(i + 1)) {
      if (!known.get(i)) {
        return false;
      }
    }
    return true;
  }

  /** The cells that were read; null if the row was absent. */
  @Nullable ByteBuffer @Nullable [] stored() {
    return stored;
  }

  BitSet known() {
    return known;
  }

  /** Whether exactly one read has depended on the cell. */
  boolean wasReadOnce(Column column) {
    return known.get(column.index()) && !readAgain.get(column.index());
  }

  /** The pending write as it was when the transaction had made so many. */
  @Nullable Write writeAsOf(int count) {
    Write visible = write;
    while (visible != null && visible.number() > count) {
      visible = visible.previous();
    }
    return visible;
  }

  /** Takes over what was seen of the row under another definition of its table. */
  void adoptByName(RowState other) {
    @Nullable ByteBuffer[] cells = other.stored;
    @Nullable ByteBuffer[] row = new ByteBuffer[table().columns().size()];
    BitSet columns = new BitSet();
    for (Column was : other.table().columns()) {
      Column column = table().column(was.name());
      if (cells != null
          && other.known.get(was.index())
          && column != null
          && column.role() == was.role()
          && column.type().equals(was.type())) {
        row[column.index()] = cells[was.index()];
        columns.set(column.index());
      }
    }
    observe(cells == null ? null : row, columns);
    contradicted |= other.contradicted;
    shown |= other.shown;
  }

  /** Takes over what another transaction saw of the row. */
  void adopt(RowState other) {
    if (other.observed) {
      observe(other.stored, other.known);
      touch(other.readAgain);
      contradicted |= other.contradicted;
    }
  }
}
