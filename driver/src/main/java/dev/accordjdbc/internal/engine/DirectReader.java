package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.engine.read.SliceQueue;
import dev.accordjdbc.internal.engine.read.StoredRows;
import java.nio.ByteBuffer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads committed rows for a statement that has no pending writes and need remember nothing. */
public final class DirectReader implements RowReader {
  private final Database database;
  private final Call call;
  private final int pageSize;

  public DirectReader(Database database, Call call, int pageSize) {
    this.database = database;
    this.call = call;
    this.pageSize = pageSize;
  }

  @Override
  public RowCursor read(TableRead read) {
    ServerReader reader = database.reader(read.table(), read.columns(), read.purpose());
    StoredRows rows;
    if (read.access() instanceof Access.Keyed keyed) {
      rows =
          SliceQueue.arePoints(read.table(), keyed.slices())
              ? points(reader, keyed)
              : ranges(reader, keyed, read);
    } else {
      Access.Scan scan = (Access.Scan) read.access();
      database.beginScan(read, scan);
      rows = reader.scan(scan.conditions(), paging(read, true));
    }
    Predicate<@Nullable Object[]> filter = read.filter();
    return () -> {
      for (var stored = rows.next(); stored != null; stored = rows.next()) {
        @Nullable Object[] row = reader.codec().decode(stored);
        if (filter == null || filter.test(row)) {
          return row;
        }
        call.checkAlive();
      }
      return null;
    };
  }

  /** The server can stop at the limit only if every row that it returns counts towards it. */
  ServerReader.Paging paging(TableRead read, boolean unchanged) {
    boolean exact = unchanged && read.filter() == null;
    return new ServerReader.Paging(
        call,
        pageSize,
        exact ? read.limit() : TableRead.NO_LIMIT,
        read.limit() == TableRead.NO_LIMIT);
  }

  private StoredRows points(ServerReader reader, Access.Keyed keyed) {
    var queue =
        new SliceQueue<>(
            keyed.slices(),
            true,
            slices ->
                reader.rows(
                    slices.stream()
                        .map(slice -> reader.codec().encodeKey(slice.prefix()))
                        .toList()));
    return () -> {
      for (var coming = queue.next(); coming != null; coming = queue.next()) {
        @Nullable ByteBuffer[] stored = call.await(coming);
        if (stored != null) {
          return stored;
        }
      }
      return null;
    };
  }

  private StoredRows ranges(ServerReader reader, Access.Keyed keyed, TableRead read) {
    SliceQueue<StoredRows> queue =
        new SliceQueue<>(
            keyed.slices(),
            false,
            slices ->
                slices.stream()
                    .map(slice -> reader.slice(slice, keyed.reversed(), paging(read, true)))
                    .toList());
    return new StoredRows() {
      private @Nullable StoredRows current = StoredRows.NONE;

      @Override
      public @Nullable ByteBuffer @Nullable [] next() {
        for (; current != null; current = queue.next()) {
          @Nullable ByteBuffer[] stored = current.next();
          if (stored != null) {
            return stored;
          }
        }
        return null;
      }
    };
  }
}
