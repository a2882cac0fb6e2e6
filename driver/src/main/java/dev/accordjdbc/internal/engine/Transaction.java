package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.read.RowCodec;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.engine.read.SliceQueue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One optimistic transaction. Its statements read and write through a {@link View}; nothing reaches
 * the server's data before {@link #commit}. Used by one thread at a time.
 */
public final class Transaction {
  final long begun = System.nanoTime();
  final Database database;
  final Isolation isolation;
  final Memory memory;
  final CommitScope scope;

  /** Rows that a batch fetched ahead. Nothing depends on one until a statement reads it. */
  final Map<Fetched, CompletableFuture<@Nullable ByteBuffer @Nullable []>> fetched =
      new HashMap<>();

  record Fetched(Table table, List<Object> key, BitSet columns) {}

  /** The row that each token was read for, to name in a conflict. */
  final Map<List<Object>, Partition.Id> tokenOwners = new HashMap<>();

  /** The foreign keys to each written table, as they were before its first write. */
  final Map<Table, List<Map.Entry<TableName, Constraint.ForeignKey>>> references = new HashMap<>();

  boolean scanned;
  boolean guessed;
  boolean forPieces;
  boolean locks;
  boolean forgotKeyedReads;
  int reads;
  private boolean ended;

  public Transaction(Database database, Isolation isolation) {
    this.database = database;
    this.isolation = isolation;
    memory = new Memory(database.settings());
    scope = new CommitScope(memory);
  }

  /** For a query, whose cursor keeps seeing the writes as they were when it was opened. */
  public View forQuery(Call call, int pageSize) {
    return new View(this, call, pageSize, mark(), table -> false);
  }

  /**
   * For a write.
   *
   * @param mayGuess the tables for which a likely row may stand in for a read
   */
  public View forWrite(Call call, int pageSize, Predicate<Table> mayGuess) {
    return new View(this, call, pageSize, Integer.MAX_VALUE, mayGuess);
  }

  /** Starts the reads by whole primary key that statements are about to make, all together. */
  public void prefetch(List<TableRead> reads) {
    fetched.clear();
    TableRead first = reads.get(0);
    Table table = first.table();
    List<List<Object>> keys = new ArrayList<>();
    for (TableRead read : reads) {
      if (read.table() == table
          && read.columns().equals(first.columns())
          && read.access() instanceof Access.Keyed keyed
          && SliceQueue.arePoints(table, keyed.slices())) {
        keyed.slices().stream()
            .map(Slice::prefix)
            .filter(key -> memory.find(table, key) == null)
            .forEach(keys::add);
      }
    }
    ServerReader reader = database.reader(table, first.columns(), first.purpose());
    var rows = reader.rows(keys.stream().map(reader.codec()::encodeKey).toList());
    for (int i = 0; i < keys.size(); i++) {
      fetched.put(new Fetched(table, keys.get(i), first.columns()), rows.get(i));
    }
  }

  public void dropPrefetched() {
    fetched.clear();
  }

  /** A point to roll back to: the number of writes so far. */
  public int mark() {
    return memory.writes.size();
  }

  /** Drops the writes since the mark, and keeps what was observed. */
  public void rollbackTo(int mark) {
    memory.undoTo(mark);
  }

  public boolean hasWrites() {
    return mark() > 0;
  }

  /** Whether it has neither written nor remembered anything. */
  public boolean isBlank() {
    return memory.states.isEmpty() && memory.ranges.isEmpty() && !locks;
  }

  public boolean hasWritten(Table table) {
    return memory.hasWritten(table);
  }

  /** Every table that has had a write so far, even one since rolled back. */
  public Set<Table> tablesEverWritten() {
    return Set.copyOf(memory.writtenTables);
  }

  public int writtenRows() {
    return memory.writtenRows();
  }

  public boolean hasScanned() {
    return scanned;
  }

  /** Whether something that it "read" is a guess, which only a commit that writes can prove. */
  public boolean hasGuessed() {
    return guessed;
  }

  /**
   * Checks what was relied on and applies every write, or none.
   *
   * @return null if it committed; otherwise nothing was written
   */
  public @Nullable Refusal commit(Call call) {
    return new Commit(this, call).run();
  }

  /** Makes ready to run the write statements again on fresh values. */
  public void resetForReplay() {
    memory.keepOnlyShown();
    references.clear();
    fetched.clear();
  }

  /** After this, a cursor that is still open reads on without remembering. */
  public void end() {
    ended = true;
  }

  boolean isEnded() {
    return ended;
  }

  boolean checksEveryRead() {
    return isolation != Isolation.READ_COMMITTED;
  }

  /**
   * For a statement whose writes will be committed by others, in pieces: it need check no reads.
   */
  public void readForPieces() {
    forPieces = true;
  }

  /** Throws unless the row was remembered, which a piece needs in order to check it. */
  public void requireRemembered(Table table, @Nullable Object[] row) {
    List<Object> key = table.keyOf(row);
    WriteBuffer.checkStorable(table, RowCodec.of(table).encodeKey(key));
    RowState state = memory.find(table, key);
    if (state == null || !state.isSettled()) {
      throw ReadRules.tooMuchToRemember();
    }
  }

  /** Takes over what another transaction saw of a row and of its partition's static values. */
  public void adopt(Transaction source, Table table, @Nullable Object[] row) {
    List<Object> key = table.keyOf(row);
    for (List<Object> part : List.of(key, Partition.Id.of(table, key).key())) {
      RowState seen = source.memory.find(table, part);
      if (seen != null && memory.find(table, part) == null) {
        memory.state(table, part).adopt(seen);
      }
    }
  }
}
