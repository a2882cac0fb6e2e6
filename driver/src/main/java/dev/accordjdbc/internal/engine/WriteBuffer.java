package dev.accordjdbc.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.commit.CommitLimits;
import dev.accordjdbc.internal.engine.read.RowCodec;
import dev.accordjdbc.internal.engine.read.ServerReader;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Folds a statement's writes into one net write for each row. */
final class WriteBuffer implements RowWriter {
  private final View view;
  private final Transaction transaction;
  private final Memory memory;
  private final Set<Partition> deletedFrom = new LinkedHashSet<>(0);

  WriteBuffer(View view) {
    this.view = view;
    transaction = view.transaction;
    memory = transaction.memory;
  }

  @Override
  public void insert(Table table, @Nullable Object[] row) {
    RowCodec codec = RowCodec.of(table);
    RowState state = readState(table, wholeKey(table, row));
    push(state, Write.Effect.REPLACE, row, codec.regulars(), null);
    // A column that the INSERT leaves out must not erase the partition's static value.
    BitSet statics = codec.statics();
    codec.statics().stream().filter(i -> row[i] == null).forEach(statics::clear);
    setStatics(table, row, statics, null);
  }

  @Override
  public void update(Table table, @Nullable Object[] row, BitSet changed) {
    update(table, row, changed, null);
  }

  @Override
  public void adjust(Table table, @Nullable Object[] row, Adjustment adjustment) {
    boolean serverAdds = table.storage().mayCompute(adjustment.column());
    if (!serverAdds && transaction.guessed) {
      // The guessed number could only be tested for equality, which would be a wasted request.
      throw RowConflict.changed(table, table.keyOf(row), "the row has to be read first");
    }
    BitSet changed = new BitSet();
    changed.set(adjustment.column().index());
    update(table, row, changed, serverAdds ? adjustment : null);
  }

  @Override
  public void delete(Table table, @Nullable Object[] row) {
    List<Object> key = table.keyOf(row);
    if (key.size() < table.primaryKey().size()) {
      clearStatics(table, key);
      return;
    }
    RowState state = readState(table, key);
    push(state, Write.Effect.DELETE, row, new BitSet(), null);
    if (table.hasStatics() && view.readPartitionsOf(table)) {
      deletedFrom.add(state.partition);
    }
  }

  @Override
  public void upsert(Table table, @Nullable Object[] row, BitSet given) {
    RowCodec codec = RowCodec.of(table);
    push(
        state(table, wholeKey(table, row)),
        Write.Effect.UPSERT,
        row,
        codec.regularsOf(given),
        null);
    setStatics(table, row, codec.staticsOf(given), null);
  }

  @Override
  public void expectVersion(Table table, @Nullable Object[] row, Column version) {
    List<Object> key = table.keyOf(row);
    RowState state =
        memory.find(
            table, version.role() == Column.Role.STATIC ? Partition.Id.of(table, key).key() : key);
    if (state != null) {
      state.version = version;
    }
  }

  /** Otherwise a DELETE of a whole partition would leave a partial row of static values behind. */
  void clearEmptiedPartitions() {
    for (Partition partition : deletedFrom) {
      Table table = partition.table;
      TableRead first =
          new TableRead(
              table,
              Access.Keyed.of(partition.key),
              new BitSet(),
              null,
              1,
              TableRead.Purpose.CHANGE,
              null);
      @Nullable Object[] row = view.read(first).next();
      if (row != null && table.keyOf(row).size() < table.primaryKey().size()) {
        clearStatics(table, partition.key);
      }
    }
    deletedFrom.clear();
  }

  private void update(
      Table table, @Nullable Object[] row, BitSet changed, @Nullable Adjustment adjustment) {
    RowCodec codec = RowCodec.of(table);
    BitSet regulars = codec.regularsOf(changed);
    BitSet statics = codec.staticsOf(changed);
    // Even where only static values change, the statement counted the row and so depends on it.
    if (!regulars.isEmpty() || table.keyOf(row).size() == table.primaryKey().size()) {
      push(
          readState(table, wholeKey(table, row)),
          Write.Effect.UPDATE,
          row,
          regulars,
          regulars.isEmpty() ? null : adjustment);
    }
    setStatics(table, row, statics, adjustment);
  }

  private void setStatics(
      Table table, @Nullable Object[] row, BitSet columns, @Nullable Adjustment adjustment) {
    if (!columns.isEmpty()) {
      push(
          state(table, Partition.Id.of(table, table.keyOf(row)).key()),
          Write.Effect.UPDATE,
          row,
          columns,
          adjustment);
    }
  }

  private void clearStatics(Table table, List<Object> partitionKey) {
    push(
        state(table, partitionKey),
        Write.Effect.UPDATE,
        table.emptyRow(),
        RowCodec.of(table).statics(),
        null);
  }

  private void push(
      RowState state,
      Write.Effect effect,
      @Nullable Object[] row,
      BitSet cells,
      @Nullable Adjustment adjustment) {
    Write before = state.write;
    if (!memory.hasRoomForWrite()) {
      throw Failure.LIMIT.because(
          "The transaction holds as many writes as it may remember (maxRememberedRows). Commit more often.");
    }
    CommitLimits.check(
        memory.writtenRows() + (before == null ? 1 : 0), 0, transaction.database.settings());
    boolean afterDelete = before != null && before.effect() == Write.Effect.DELETE;
    boolean builds =
        before != null
            && !afterDelete
            && (effect == Write.Effect.UPDATE || effect == Write.Effect.UPSERT);
    @Nullable Object[] values =
        builds ? requireNonNull(before).values().clone() : state.table().emptyRow();
    BitSet all = (BitSet) cells.clone();
    Map<Column, Adjustment> adjustments = Map.of();
    Write.Effect net = effect;
    if (builds && before != null) {
      all.or(before.cells());
      net = before.effect() == Write.Effect.UPDATE ? effect : before.effect();
      adjustments = new HashMap<>(before.adjustments());
      adjustments.keySet().removeIf(column -> cells.get(column.index()));
    } else if (afterDelete && effect == Write.Effect.UPSERT) {
      net = Write.Effect.REPLACE;
      all = RowCodec.of(state.table()).regulars();
    }
    if (adjustment != null && (before == null || (builds && !before.cells().intersects(cells)))) {
      adjustments = new HashMap<>(adjustments);
      adjustments.put(adjustment.column(), adjustment);
    }
    cells.stream().forEach(i -> values[i] = row[i]);
    memory.push(state, net, values, all, adjustments);
  }

  /** The state of a row that the statement has read. */
  private RowState readState(Table table, List<Object> key) {
    RowState state = state(table, key);
    if (!state.isSettled()) {
      throw ReadRules.tooMuchToRemember();
    }
    return state;
  }

  private RowState state(Table table, List<Object> key) {
    transaction.scope.checkWrite(table, key);
    ReadRules.admitWrite(transaction, table);
    RowState known = memory.find(table, key);
    if (known == null) {
      checkStorable(table, RowCodec.of(table).encodeKey(key));
    }
    return known != null ? known : memory.state(table, key);
  }

  static void checkStorable(Table table, List<ByteBuffer> key) {
    if (!ServerReader.isStorable(table, key)) {
      throw Failure.INVALID_DATA.because(
          "Cassandra cannot store this key of "
              + table
              + ": a partition key may not be empty, and no key longer than 65,535 bytes.");
    }
  }

  private static List<Object> wholeKey(Table table, @Nullable Object[] row) {
    List<Object> key = table.keyOf(row);
    if (key.size() < table.primaryKey().size()) {
      throw Failure.NOT_NULL.because(
          "The key column "
              + table.primaryKey().get(key.size()).name()
              + " of "
              + table
              + " cannot be NULL.");
    }
    return key;
  }
}
