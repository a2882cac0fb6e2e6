package dev.accordjdbc.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.engine.read.SliceQueue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Rows by whole primary key, through a transaction. The server is asked only for what is not known.
 */
final class PointCursor implements RowCursor {
  /** A row's key, and its stored form once that is here. */
  private static final class Lookup {
    final List<Object> key;
    CompletableFuture<@Nullable ByteBuffer @Nullable []> stored =
        CompletableFuture.completedFuture(null);

    Lookup(List<Object> key) {
      this.key = key;
    }
  }

  private final Observer observer;
  private final Transaction transaction;
  private final Table table;
  private final SliceQueue<Lookup> lookups;

  PointCursor(Observer observer, List<Slice> slices) {
    this.observer = observer;
    transaction = observer.view.transaction;
    table = observer.table;
    lookups = new SliceQueue<>(slices, true, this::start);
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    for (Lookup lookup = lookups.next(); lookup != null; lookup = lookups.next()) {
      @Nullable ByteBuffer[] stored = observer.view.call.await(lookup.stored);
      // The stored key, since 1.0 finds the row that was written as 1.00.
      boolean keyed = stored != null && stored[table.primaryKey().get(0).index()] != null;
      List<Object> key =
          keyed && !table.clustering().isEmpty()
              ? observer.reader.codec().decodeKey(requireNonNull(stored))
              : lookup.key;
      @Nullable Object[] row = observer.resolve(key, stored);
      if (row != null) {
        return row;
      }
    }
    return null;
  }

  private List<Lookup> start(List<Slice> slices) {
    List<Lookup> all = new ArrayList<>(slices.size());
    List<Lookup> unknown = new ArrayList<>(slices.size());
    List<List<ByteBuffer>> unknownKeys = new ArrayList<>(slices.size());
    for (Slice slice : slices) {
      List<ByteBuffer> key = observer.reader.codec().encodeKey(slice.prefix());
      if (ServerReader.isStorable(table, key)) {
        Lookup lookup = new Lookup(slice.prefix());
        all.add(lookup);
        if (!recall(lookup)) {
          unknown.add(lookup);
          unknownKeys.add(key);
        }
      }
    }
    if (observer.read.purpose() == TableRead.Purpose.FOR_UPDATE && !transaction.isEnded()) {
      observer.view.tokens().lock(table, all.stream().map(lookup -> lookup.key).toList());
    }
    if (!unknown.isEmpty()) {
      var rows = observer.reader.rows(unknownKeys);
      for (int i = 0; i < rows.size(); i++) {
        unknown.get(i).stored = rows.get(i);
      }
    }
    return all;
  }

  /** Answers the lookup without a request, if that can be done. */
  private boolean recall(Lookup lookup) {
    RowState state = transaction.memory.find(table, lookup.key);
    if (state == null) {
      return guess(lookup) || takePrefetched(lookup);
    }
    Write write = state.writeAsOf(observer.view.asOf);
    if (write != null && write.settles(observer.regulars)) {
      return true;
    }
    // At READ_COMMITTED a query sees what was committed since, unless the row is being written.
    boolean mayRepeat = write != null || !observer.isShown() || transaction.checksEveryRead();
    if (!mayRepeat
        || !observer.statics.isEmpty()
        || !state.knows(write == null ? observer.regulars : write.leaves(observer.regulars))) {
      return false;
    }
    if (state.key != lookup.key && !state.key.equals(lookup.key)) {
      return false;
    }
    lookup.stored = CompletableFuture.completedFuture(state.stored());
    return true;
  }

  private boolean takePrefetched(Lookup lookup) {
    if (transaction.fetched.isEmpty()) {
      return false;
    }
    var stored =
        transaction.fetched.remove(
            new Transaction.Fetched(table, lookup.key, observer.read.columns()));
    if (stored != null) {
      lookup.stored = stored;
    }
    return stored != null;
  }

  private boolean guess(Lookup lookup) {
    TableRead.Guess guess = observer.read.guess();
    if (guess == null || !observer.statics.isEmpty() || !observer.view.mayGuess.test(table)) {
      return false;
    }
    if (guess.present()) {
      @Nullable ByteBuffer[] stored = new ByteBuffer[table.columns().size()];
      guess
          .values()
          .forEach(
              (column, value) ->
                  stored[column.index()] =
                      column.isKey()
                          ? null
                          : observer.reader.codec().encode(column.index(), value));
      lookup.stored = CompletableFuture.completedFuture(stored);
    }
    transaction.guessed = true;
    return true;
  }
}
