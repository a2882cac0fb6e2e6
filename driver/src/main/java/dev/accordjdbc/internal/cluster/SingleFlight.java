package dev.accordjdbc.internal.cluster;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets the threads that need the same slow step at the same time share one run of it. */
public final class SingleFlight<K, V> {
  private final Map<K, CompletableFuture<V>> running = new ConcurrentHashMap<>();

  /** Does the work on this thread, or waits for the thread that is at it. Nothing is kept. */
  public V run(K key, Call call, Supplier<V> work) {
    CompletableFuture<V> mine = new CompletableFuture<>();
    for (CompletableFuture<V> other = running.putIfAbsent(key, mine);
        other != null;
        other = running.putIfAbsent(key, mine)) {
      try {
        return call.await(other);
      } catch (DbException e) {
        call.checkAlive();
        // That the other caller gave up says nothing about the work.
        if (e.failure() != Failure.CANCELLED && e.failure() != Failure.TIMEOUT) {
          throw e;
        }
      }
    }
    try {
      V result = work.get();
      running.remove(key);
      mine.complete(result);
      return result;
    } catch (RuntimeException | Error e) {
      running.remove(key);
      mine.completeExceptionally(e);
      throw e;
    }
  }
}
