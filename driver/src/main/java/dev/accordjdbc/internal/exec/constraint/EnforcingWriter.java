package dev.accordjdbc.internal.exec.constraint;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one statement's writes, and at its end enforces the constraints on them. */
public final class EnforcingWriter implements RowWriter {
  private final Enforcement enforcement;
  private final List<HeldWrites> held = new ArrayList<>(0);
  private @Nullable Table lastTable;
  private RowWriter lastTarget;

  EnforcingWriter(Enforcement enforcement) {
    this.enforcement = enforcement;
    lastTarget = enforcement.writer();
  }

  @Override
  public void insert(Table table, @Nullable Object[] row) {
    targetFor(table).insert(table, row);
  }

  @Override
  public void update(Table table, @Nullable Object[] row, BitSet changed) {
    targetFor(table).update(table, row, changed);
  }

  @Override
  public void adjust(Table table, @Nullable Object[] row, Adjustment adjustment) {
    targetFor(table).adjust(table, row, adjustment);
  }

  @Override
  public void delete(Table table, @Nullable Object[] row) {
    targetFor(table).delete(table, row);
  }

  @Override
  public void keyChanged(Table table, @Nullable Object[] before, @Nullable Object[] after) {
    targetFor(table).keyChanged(table, before, after);
  }

  @Override
  public void upsert(Table table, @Nullable Object[] row, BitSet given) {
    targetFor(table).upsert(table, row, given);
  }

  @Override
  public void expectVersion(Table table, @Nullable Object[] row, Column version) {
    targetFor(table).expectVersion(table, row, version);
  }

  /** Buffers the writes with all that follows from them. If it throws, undo the statement. */
  public void finish() {
    if (!held.isEmpty()) {
      ForeignKeys foreignKeys = new ForeignKeys(enforcement);
      held.forEach(foreignKeys::write);
      foreignKeys.finish();
    }
  }

  /** Writes to a table without constraints go straight to the buffer. */
  private RowWriter targetFor(Table table) {
    if (table != lastTable) {
      lastTable = table;
      BitSet watched = enforcement.watchedColumns(table);
      lastTarget = watched.isEmpty() ? enforcement.writer() : heldFor(table, watched);
    }
    return lastTarget;
  }

  private HeldWrites heldFor(Table table, BitSet watched) {
    for (HeldWrites writes : held) {
      if (writes.table() == table) {
        return writes;
      }
    }
    HeldWrites writes = new HeldWrites(table, watched);
    held.add(writes);
    return writes;
  }
}
