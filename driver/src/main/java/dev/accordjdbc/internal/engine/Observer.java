package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.commit.CommitLimits;
import dev.accordjdbc.internal.engine.read.RowCodec;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.options.Option;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** For one read: lays pending writes over each stored row, and remembers what was relied on. */
final class Observer {
  /** How the read finds its rows. */
  enum Reach {
    POINT,
    RANGE,
    SCAN
  }

  final View view;
  final TableRead read;
  final Table table;
  final ServerReader reader;
  final BitSet regulars;
  final BitSet statics;

  /** For everything that the read passes, and for the absence of anything else. */
  final Reliance reliance;

  private final Transaction transaction;
  private final Memory memory;
  private final RowCodec codec;
  private final Reach reach;
  private final boolean shown;
  private final boolean locking;
  private int remembered;

  Observer(View view, TableRead read, Reach reach) {
    this.view = view;
    this.read = read;
    this.reach = reach;
    transaction = view.transaction;
    memory = transaction.memory;
    table = read.table();
    reader = transaction.database.reader(table, read.columns(), read.purpose());
    codec = reader.codec();
    regulars = codec.regularsOf(read.columns());
    statics = codec.staticsOf(read.columns());
    locking = read.purpose() == TableRead.Purpose.FOR_UPDATE;
    shown = locking || read.purpose() == TableRead.Purpose.QUERY;
    reliance = ReadRules.admit(transaction, read, reach);
  }

  boolean isShown() {
    return shown;
  }

  /**
   * The row as the statement sees it, or null if there is none or the filter drops it.
   *
   * @param stored what the server holds; ignored where a pending write settles the row
   */
  @Nullable Object @Nullable [] resolve(
      List<Object> key, @Nullable ByteBuffer @Nullable [] stored) {
    RowState state = memory.find(table, key);
    Write write = state == null ? null : state.writeAsOf(view.asOf);
    @Nullable Object[] row = null;
    @Nullable ByteBuffer[] storedStatics = null;
    if (write == null ? stored != null : write.rowExists(stored != null)) {
      row = table.rowWithKey(key);
      if (stored != null) {
        decode(stored, regulars, row);
      }
      if (write != null) {
        write.applyTo(row, regulars);
      }
      if (!statics.isEmpty()) {
        storedStatics = stored != null ? stored : storedStatics(key, statics);
        fillStatics(key, storedStatics, statics, row);
      }
    }
    Predicate<@Nullable Object[]> filter = read.filter();
    boolean wanted = row != null && (filter == null || filter.test(row));
    // A pending value may rest on a guess, which the commit must prove even if the row was dropped.
    boolean matters =
        wanted
            || (write != null && transaction.guessed)
            || reach == Reach.POINT
            || (reach == Reach.RANGE && reliance != Reliance.IF_WRITTEN);
    if (matters && !transaction.isEnded()) {
      boolean guessed = transaction.guessed && read.guess() != null;
      Reliance strength =
          guessed || (locking && (wanted || reach == Reach.POINT)) ? Reliance.ALWAYS : reliance;
      if (state != null && write != null && write.settles(regulars)) {
        state.touch(regulars);
      } else {
        remember(key, stored, regulars, write, strength);
      }
      if (storedStatics != null) {
        rememberStatics(key, storedStatics, statics, strength);
      }
      if (locking && wanted && reach != Reach.POINT) {
        view.tokens().lock(table, List.of(key));
      }
    }
    return wanted ? row : null;
  }

  /** The partial row that a partition gives when it has static values and no rows. */
  @Nullable Object @Nullable [] resolveStaticsAlone(List<Object> partitionKey) {
    BitSet all = codec.statics();
    @Nullable ByteBuffer[] stored = storedStatics(partitionKey, all);
    @Nullable Object[] row = table.rowWithKey(partitionKey);
    fillStatics(partitionKey, stored, all, row);
    Predicate<@Nullable Object[]> filter = read.filter();
    boolean wanted =
        all.stream().anyMatch(i -> row[i] != null) && (filter == null || filter.test(row));
    if ((wanted || reliance != Reliance.IF_WRITTEN) && !transaction.isEnded()) {
      rememberStatics(partitionKey, stored, all, locking && wanted ? Reliance.ALWAYS : reliance);
    }
    return wanted ? row : null;
  }

  /** Whether more may be remembered. Where it may not and must, the read is refused. */
  boolean hasRoom(Reliance strength) {
    if (strength == Reliance.ALWAYS) {
      CommitLimits.check(memory.checkedRows() + 1, 0, transaction.database.settings());
    }
    // A write must know its rows, even when queries have used up the bound.
    if (memory.hasRoom(1)
        || (!shown
            && remembered <= transaction.database.settings().get(Option.MAX_TRANSACTION_ROWS)
            && memory.hasRoom(2))) {
      return true;
    }
    if (strength == Reliance.ALWAYS) {
      throw ReadRules.tooMuchToRemember();
    }
    transaction.forgotKeyedReads |= strength == Reliance.IF_ABLE;
    return false;
  }

  private void remember(
      List<Object> key,
      @Nullable ByteBuffer @Nullable [] stored,
      BitSet columns,
      @Nullable Write write,
      Reliance strength) {
    if (strength == Reliance.ALWAYS) {
      transaction.scope.pin(table, key);
    }
    if (memory.find(table, key) == null && !hasRoom(strength)) {
      return;
    }
    remembered++;
    RowState state = memory.state(table, key);
    if (write != null) {
      state.touch(columns);
    }
    memory.observe(state, stored, write == null ? columns : write.leaves(columns));
    memory.rely(state, strength);
    state.shown |= shown;
    if (view.isForWrite() && read.purpose() != TableRead.Purpose.CONSTRAINT) {
      state.lookupsByWrites++;
    }
  }

  private void rememberStatics(
      List<Object> key, @Nullable ByteBuffer[] stored, BitSet columns, Reliance strength) {
    List<Object> partitionKey = Partition.Id.of(table, key).key();
    remember(partitionKey, stored, columns, staticWrite(partitionKey), strength);
  }

  private void fillStatics(
      List<Object> key, @Nullable ByteBuffer[] stored, BitSet columns, @Nullable Object[] row) {
    decode(stored, columns, row);
    Write write = staticWrite(Partition.Id.of(table, key).key());
    if (write != null) {
      write.applyTo(row, columns);
    }
  }

  private @Nullable Write staticWrite(List<Object> partitionKey) {
    RowState state = memory.find(table, partitionKey);
    return state == null ? null : state.writeAsOf(view.asOf);
  }

  /** For a row that the server did not return, so that its static values did not come with it. */
  private @Nullable ByteBuffer[] storedStatics(List<Object> key, BitSet columns) {
    List<Object> partitionKey = Partition.Id.of(table, key).key();
    RowState state = memory.find(table, partitionKey);
    @Nullable ByteBuffer[] stored;
    if (state != null
        && state.knows(columns)
        && (!shown || transaction.hasWrites() || transaction.checksEveryRead())) {
      stored = state.stored();
    } else {
      ServerReader source = transaction.database.reader(table, columns, read.purpose());
      stored =
          source
              .slice(Slice.of(partitionKey), false, new ServerReader.Paging(view.call, 2, 1, false))
              .next();
    }
    return stored != null ? stored : new ByteBuffer[table.columns().size()];
  }

  private void decode(@Nullable ByteBuffer[] stored, BitSet columns, @Nullable Object[] row) {
    for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
      row[i] = codec.decode(i, stored[i]);
    }
  }
}
