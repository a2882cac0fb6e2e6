package dev.accordjdbc.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.Bound;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.engine.read.SliceQueue;
import dev.accordjdbc.internal.engine.read.StoredRows;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adjacent rows through a transaction: the stored ones and its own, merged in the table's order.
 */
final class RangeCursor implements RowCursor {
  private final Observer observer;
  private final Transaction transaction;
  private final Table table;
  private final boolean reversed;
  private final Comparator<List<Object>> order;
  private final SliceQueue<Run> runs;
  private final boolean checked;
  private @Nullable Run current;

  RangeCursor(Observer observer, List<Slice> slices, boolean reversed) {
    this.observer = observer;
    this.reversed = reversed;
    transaction = observer.view.transaction;
    table = observer.table;
    order = reversed ? Partition.order(table).reversed() : Partition.order(table);
    checked =
        observer.reliance != Reliance.IF_WRITTEN && observer.read.access() instanceof Access.Keyed;
    runs = new SliceQueue<>(slices, false, some -> some.stream().map(Run::new).toList());
  }

  static boolean isWhole(Table table, Slice slice) {
    return slice.prefix().size() == table.partitionKey().size()
        && slice.lower() == null
        && slice.upper() == null;
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    while (true) {
      if (current == null) {
        current = runs.next();
        if (current == null) {
          return null;
        }
        current.begin();
      }
      @Nullable Object[] row = current.next();
      if (row != null) {
        return row;
      }
      current = null;
    }
  }

  /** The read of one slice. */
  private final class Run {
    private final Slice slice;
    private final StoredRows server;
    private final Deque<List<Object>> pending = new ArrayDeque<>();
    private @Nullable RangeRead record;
    private @Nullable ByteBuffer @Nullable [] ahead;
    private @Nullable List<Object> aheadKey;
    private final long serverLimit;
    private long passed;
    private boolean serverDone;
    private boolean hadRows;
    private boolean storedStaticsAlone;
    private boolean finished;

    Run(Slice slice) {
      this.slice = slice;
      Partition partition = transaction.memory.partition(table, slice.prefix());
      if (partition != null) {
        for (RowState state : partition.writtenRows()) {
          if (state.writeAsOf(observer.view.asOf) != null && contains(state.key)) {
            if (reversed) {
              pending.addFirst(state.key);
            } else {
              pending.addLast(state.key);
            }
          }
        }
      }
      ServerReader.Paging paging = observer.view.direct.paging(observer.read, pending.isEmpty());
      serverLimit = paging.limit();
      server = observer.reader.slice(slice, reversed, paging);
    }

    void begin() {
      boolean storable =
          ServerReader.isStorable(table, observer.reader.codec().encodeKey(slice.prefix()));
      if (checked && storable && !transaction.isEnded() && observer.hasRoom(observer.reliance)) {
        if (observer.reliance == Reliance.ALWAYS) {
          transaction.scope.pin(table, slice.prefix());
        }
        record = new RangeRead(table, slice, reversed, observer.isShown());
        transaction.memory.ranges.add(record);
      }
    }

    @Nullable Object @Nullable [] next() {
      while (!finished) {
        observer.view.call.checkAlive();
        lookAhead();
        if (aheadKey == null && pending.isEmpty()) {
          finished = true;
          return staticsAlone();
        }
        int side =
            aheadKey == null
                ? 1
                : pending.isEmpty() ? -1 : order.compare(aheadKey, pending.element());
        List<Object> key = side <= 0 ? requireNonNull(aheadKey) : pending.element();
        @Nullable ByteBuffer[] stored = side <= 0 ? ahead : null;
        if (side >= 0) {
          pending.remove();
        }
        if (side <= 0) {
          aheadKey = null;
        }
        hadRows = hadRows || exists(key, stored != null);
        @Nullable Object[] row = observer.resolve(key, stored);
        if (row != null) {
          return row;
        }
      }
      return null;
    }

    private void lookAhead() {
      while (aheadKey == null && !serverDone) {
        ahead = server.next();
        if (ahead == null) {
          serverDone = true;
          noteEnd();
          return;
        }
        List<Object> key = observer.reader.codec().decodeKey(ahead);
        if (key.size() < table.primaryKey().size()) {
          storedStaticsAlone = true;
        } else {
          aheadKey = key;
          passed++;
          note(key);
        }
      }
    }

    private void note(List<Object> key) {
      if (record != null && !transaction.isEnded() && observer.hasRoom(observer.reliance)) {
        transaction.memory.extend(record, key);
      }
    }

    /** A server that stopped at the limit has not said that there is no more. */
    private void noteEnd() {
      if (record != null) {
        record.exhausted = passed < serverLimit;
      }
    }

    private boolean exists(List<Object> key, boolean stored) {
      RowState state = transaction.memory.find(table, key);
      Write write = state == null ? null : state.writeAsOf(observer.view.asOf);
      return write == null ? stored : write.rowExists(stored);
    }

    private @Nullable Object @Nullable [] staticsAlone() {
      boolean possible =
          storedStaticsAlone
              || checked
              || transaction.memory.partition(table, slice.prefix()) != null;
      return !hadRows && possible && table.hasStatics() && isWhole(table, slice)
          ? observer.resolveStaticsAlone(slice.prefix())
          : null;
    }

    private boolean contains(List<Object> key) {
      List<Object> prefix = slice.prefix();
      for (int i = table.partitionKey().size(); i < prefix.size(); i++) {
        if (compare(i, key, prefix.get(i)) != 0) {
          return false;
        }
      }
      return within(key, slice.lower(), 1) && within(key, slice.upper(), -1);
    }

    private boolean within(List<Object> key, @Nullable Bound bound, int sign) {
      if (bound == null) {
        return true;
      }
      int side = Integer.signum(compare(slice.prefix().size(), key, bound.value())) * sign;
      return side > 0 || (side == 0 && bound.inclusive());
    }

    private int compare(int position, List<Object> key, Object value) {
      return ServerOrder.of(table.primaryKey().get(position).type())
          .compare(key.get(position), value);
    }
  }
}
