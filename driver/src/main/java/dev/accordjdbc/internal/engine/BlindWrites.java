package dev.accordjdbc.internal.engine;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.plan.BlindWrite;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import dev.accordjdbc.internal.engine.commit.BlindWriter;
import dev.accordjdbc.internal.engine.commit.Change;
import dev.accordjdbc.internal.engine.commit.Target;
import dev.accordjdbc.internal.engine.read.RowCodec;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Sends writes that depend on nothing as plain CQL, outside any transaction. */
public final class BlindWrites {
  private final Database database;
  private final Table table;
  private final RowCodec codec;
  private final BlindWriter writer;

  public BlindWrites(Database database, Table table, Call call) {
    this.database = database;
    this.table = table;
    codec = RowCodec.of(table);
    writer = new BlindWriter(database.cluster(), call);
  }

  /** Checks and encodes a write, for {@link #writeAll}. */
  public Change encode(BlindWrite write) {
    List<ByteBuffer> key = codec.encodeKey(table.keyOf(write.row()));
    WriteBuffer.checkStorable(table, key);
    Map<Column, @Nullable ByteBuffer> cells = new LinkedHashMap<>();
    BitSet given = write.given();
    for (int i = given.nextSetBit(0); i >= 0; i = given.nextSetBit(i + 1)) {
      if (!table.columns().get(i).isKey()) {
        cells.put(table.columns().get(i), codec.encode(i, write.row()[i]));
      }
    }
    return new Change(
        Target.of(table, key), Change.Operation.valueOf(write.operation().name()), cells);
  }

  /**
   * Writes them with the effect of their order. The server orders by its clock, so a write waits
   * for any earlier one that could touch the same cells.
   *
   * @param done told how many more have been written
   */
  public void writeAll(List<Change> changes, IntConsumer done) {
    boolean byRow =
        !table.hasStatics()
            && table.clustering().stream()
                .allMatch(column -> ServerOrder.hasOneEncoding(column.type()));
    int length = byRow ? table.primaryKey().size() : table.partitionKey().size();
    Set<List<ByteBuffer>> touched = new HashSet<>();
    int from = 0;
    for (int i = 0; i <= changes.size(); i++) {
      List<ByteBuffer> key =
          i < changes.size() ? changes.get(i).target().key().subList(0, length) : null;
      if (i > from && (key == null || touched.contains(key))) {
        BlindWriter.togetherOrInTurn(changes.subList(from, i), some -> writeAtOnce(some, done));
        touched.clear();
        from = i;
      }
      touched.add(key);
    }
  }

  private void writeAtOnce(List<Change> changes, IntConsumer done) {
    long start = System.nanoTime();
    String cql = writer.writeAll(changes);
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    database
        .listener()
        .onCommit(
            new AccordListener.Commit(
                AccordListener.CommitPath.BLIND, cql, changes.size(), 1, elapsed));
    done.accept(changes.size());
  }
}
