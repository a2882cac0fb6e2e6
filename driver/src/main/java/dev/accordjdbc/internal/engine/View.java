package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.read.SliceQueue;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One statement's way into a transaction: the stored rows under its pending writes, and its buffer.
 */
public final class View implements RowReader {
  final Transaction transaction;
  final Call call;
  final DirectReader direct;

  /** How many of the transaction's writes it sees. */
  final int asOf;

  /** For a query, the newest of those. */
  private final @Nullable Write newest;

  final Predicate<Table> mayGuess;

  private final Set<Table> tablesRead = new HashSet<>(2);
  private final Set<Table> readByPartition = new HashSet<>(0);
  private final WriteBuffer writer;
  private boolean locking;

  View(Transaction transaction, Call call, int pageSize, int asOf, Predicate<Table> mayGuess) {
    this.transaction = transaction;
    this.call = call;
    this.asOf = asOf;
    newest = transaction.memory.write(asOf);
    this.mayGuess = mayGuess;
    direct = new DirectReader(transaction.database, call, pageSize);
    writer = new WriteBuffer(this);
  }

  @Override
  public RowCursor read(TableRead read) {
    Table table = read.table();
    if (Database.isSystem(table)) {
      return direct.read(read);
    }
    if (tablesRead.add(table)) {
      checkSameDefinition(table);
    }
    transaction.reads++;
    locking |= read.purpose() == TableRead.Purpose.FOR_UPDATE;
    if (read.access() instanceof Access.Keyed keyed) {
      if (SliceQueue.arePoints(table, keyed.slices())) {
        return new PointCursor(new Observer(this, read, Observer.Reach.POINT), keyed.slices());
      }
      if (table.hasStatics()
          && keyed.slices().stream().anyMatch(slice -> RangeCursor.isWhole(table, slice))) {
        readByPartition.add(table);
      }
      return new RangeCursor(
          new Observer(this, read, Observer.Reach.RANGE), keyed.slices(), keyed.reversed());
    }
    readByPartition.add(table);
    return new ScanCursor(
        new Observer(this, read, Observer.Reach.SCAN), (Access.Scan) read.access());
  }

  public RowWriter writer() {
    return writer;
  }

  /** Notes the foreign keys to a table, which are kept with the tables that declare them. */
  public List<Map.Entry<TableName, Constraint.ForeignKey>> relyOnReferences(Table table) {
    return transaction.references.computeIfAbsent(table, transaction.database::referencesTo);
  }

  public Tokens tokens() {
    return new Tokens(this);
  }

  /** Makes it the same statement as one that did its reading in another transaction. */
  public void continueStatement(View reader) {
    readByPartition.addAll(reader.readByPartition);
  }

  /** Ends a write statement. */
  public void finish() {
    writer.clearEmptiedPartitions();
  }

  /** Throws if writes that a query was opened on have been rolled back since. */
  @SuppressWarnings("ReferenceEquality") // A later write can take the number of an undone one.
  public void checkNotUndone() {
    if (transaction.memory.write(asOf) != newest) {
      throw Failure.CURSOR_STATE.because(
          "The result set rests on writes that were rolled back to a savepoint. Run the query again.");
    }
  }

  boolean isForWrite() {
    return asOf == Integer.MAX_VALUE;
  }

  /** Whether it has begun to read rows FOR UPDATE. */
  public boolean isLocking() {
    return locking;
  }

  /** Grows as a query's cursor is read. */
  public Set<Table> tablesRead() {
    return tablesRead;
  }

  /** Whether the statement read whole partitions of the table, rather than naming rows. */
  boolean readPartitionsOf(Table table) {
    return readByPartition.contains(table);
  }

  /** Under a new definition the statement would not see what was written under the old one. */
  private void checkSameDefinition(Table table) {
    for (Table written : transaction.memory.writtenTables) {
      if (written != table
          && written.name().equals(table.name())
          && transaction.hasWritten(written)) {
        throw CommitScope.definitionChanged(table);
      }
    }
  }
}
