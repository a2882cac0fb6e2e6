package dev.accordjdbc.internal.exec.constraint;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes to one table that wait, so that the rows they replace can be read in one request. */
final class HeldWrites implements RowWriter {
  /** What a write makes of a row, where null is no row. */
  private interface Effect {
    @Nullable Object @Nullable [] on(@Nullable Object @Nullable [] row);
  }

  private record Touch(List<Object> row, Effect effect) {}

  private record Move(List<Object> from, List<Object> to) {}

  private final Table table;
  private final BitSet watched;
  private final List<Consumer<RowWriter>> writes = new ArrayList<>();
  private final List<Touch> touches = new ArrayList<>();
  private final List<Move> moves = new ArrayList<>();
  private final Set<List<Object>> touched = new LinkedHashSet<>();
  private final List<List<Object>> keysToRead = new ArrayList<>();

  HeldWrites(Table table, BitSet watched) {
    this.table = table;
    this.watched = watched;
  }

  Table table() {
    return table;
  }

  @Override
  public void insert(Table table, @Nullable Object[] given) {
    @Nullable Object[] row = given.clone();
    writes.add(writer -> writer.insert(table, row));
    touch(row, false, old -> row);
  }

  @Override
  public void update(Table table, @Nullable Object[] given, BitSet changed) {
    @Nullable Object[] row = given.clone();
    BitSet columns = (BitSet) changed.clone();
    writes.add(writer -> writer.update(table, row, columns));
    if (columns.intersects(watched)) {
      touch(row, true, old -> overlay(old, row, columns));
    }
  }

  @Override
  public void adjust(Table table, @Nullable Object[] given, Adjustment adjustment) {
    int index = adjustment.column().index();
    if (watched.get(index)) {
      BitSet column = new BitSet();
      column.set(index);
      update(table, given, column);
    } else {
      @Nullable Object[] row = given.clone();
      writes.add(writer -> writer.adjust(table, row, adjustment));
    }
  }

  @Override
  public void delete(Table table, @Nullable Object[] given) {
    @Nullable Object[] row = given.clone();
    writes.add(writer -> writer.delete(table, row));
    touch(row, true, old -> null);
  }

  @Override
  public void upsert(Table table, @Nullable Object[] given, BitSet set) {
    @Nullable Object[] row = given.clone();
    BitSet columns = (BitSet) set.clone();
    writes.add(writer -> writer.upsert(table, row, columns));
    touch(row, true, old -> overlay(old, row, columns));
  }

  @Override
  public void expectVersion(Table table, @Nullable Object[] given, Column version) {
    @Nullable Object[] row = given.clone();
    writes.add(writer -> writer.expectVersion(table, row, version));
  }

  @Override
  public void keyChanged(Table table, @Nullable Object[] before, @Nullable Object[] after) {
    moves.add(
        new Move(ColumnSet.identity(table.keyOf(before)), ColumnSet.identity(table.keyOf(after))));
  }

  /** Passes the writes on, and returns their net effect on the watched columns. */
  List<RowChange> release(RowFinder finder, RowWriter writer) {
    Map<List<Object>, @Nullable Object[]> before = finder.byKeys(table, keysToRead, watched);
    writes.forEach(write -> write.accept(writer));
    Map<List<Object>, @Nullable Object[]> after = new HashMap<>(before);
    for (Touch touch : touches) {
      after.compute(touch.row(), (key, row) -> touch.effect().on(row));
    }
    List<RowChange> changes = new ArrayList<>();
    for (Move move : moves) {
      changes.add(new RowChange(before.remove(move.from()), after.remove(move.to())));
    }
    for (List<Object> row : touched) {
      if (before.containsKey(row) || after.containsKey(row)) {
        changes.add(new RowChange(before.get(row), after.get(row)));
      }
    }
    return changes;
  }

  private void touch(@Nullable Object[] row, boolean mayExist, Effect effect) {
    List<Object> key = table.keyOf(row);
    // Static values alone are no row, and no constraint covers them.
    if (watched.isEmpty() || key.size() < table.primaryKey().size()) {
      return;
    }
    List<Object> identity = ColumnSet.identity(key);
    if (touched.add(identity) && mayExist) {
      keysToRead.add(key);
    }
    touches.add(new Touch(identity, effect));
  }

  private @Nullable Object[] overlay(
      @Nullable Object @Nullable [] old, @Nullable Object[] row, BitSet columns) {
    @Nullable Object[] result = old == null ? table.emptyRow() : old.clone();
    table.primaryKey().forEach(column -> result[column.index()] = row[column.index()]);
    columns.stream().forEach(index -> result[index] = row[index]);
    return result;
  }
}
