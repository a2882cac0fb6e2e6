package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.read.StoredRows;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scan through a transaction. Rows with pending writes are left out of the server's answer and
 * read by key afterwards, since a write may have made one match, or cease to.
 */
final class ScanCursor implements RowCursor {
  private final Observer observer;
  private final Table table;
  private final StoredRows server;
  private final Memory written;
  private final RowCursor pending;
  private boolean serverDone;

  ScanCursor(Observer observer, Access.Scan scan) {
    this.observer = observer;
    table = observer.table;
    Transaction transaction = observer.view.transaction;
    transaction.database.beginScan(observer.read, scan);
    written = new Memory(transaction.database.settings());
    for (RowState state : transaction.memory.written(table, observer.view.asOf)) {
      written.state(table, unit(state.key));
    }
    List<Slice> slices = written.states.stream().map(state -> Slice.of(state.key)).toList();
    pending =
        table.hasStatics()
            ? new RangeCursor(observer, slices, false)
            : new PointCursor(observer, slices);
    server =
        observer.reader.scan(
            scan.conditions(), observer.view.direct.paging(observer.read, slices.isEmpty()));
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    while (!serverDone) {
      @Nullable ByteBuffer[] stored = server.next();
      if (stored == null) {
        serverDone = true;
        break;
      }
      List<Object> key = observer.reader.codec().decodeKey(stored);
      if (written.find(table, unit(key)) == null) {
        @Nullable Object[] row =
            key.size() < table.primaryKey().size()
                ? observer.resolveStaticsAlone(key)
                : observer.resolve(key, stored);
        if (row != null) {
          return row;
        }
      }
      observer.view.call.checkAlive();
    }
    return pending.next();
  }

  /** A write to static values shows in every row of its partition. */
  private List<Object> unit(List<Object> key) {
    return table.hasStatics() ? Partition.Id.of(table, key).key() : key;
  }
}
