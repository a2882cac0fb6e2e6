package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.jdbc.convert.CustomCodecs;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The only way into a connection's session: one thread at a time, never after it is closed, and
 * with every failure turned into an SQLException.
 *
 * <p>Closing cancels the running call and then waits for it. The call itself decides how it ends,
 * so a commit that applied is reported as applied whatever another thread does meanwhile.
 */
final class SessionGate {
  private static final Logger LOG = LoggerFactory.getLogger(SessionGate.class);

  /** Safe to use from outside. */
  final CustomCodecs codecs;

  private final Session session;
  private final ReentrantLock lock = new ReentrantLock();
  private final Set<StreamedRows> transactionStreams = new HashSet<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile @Nullable Call running;
  private volatile int networkTimeoutMillis;

  SessionGate(Session session, CustomCodecs codecs) {
    this.codecs = codecs;
    this.session = session;
  }

  /** A call limited by this many seconds and by the network timeout; zero is no limit. */
  Call newCall(int timeoutSeconds) {
    long own = timeoutSeconds * 1000L;
    long network = networkTimeoutMillis;
    return new Call(
        Duration.ofMillis(own == 0 || network == 0 ? own + network : Math.min(own, network)));
  }

  /** Work that may wait for the cluster, until the call is cancelled or out of time. */
  <T extends @Nullable Object> T call(@Nullable Call call, Function<Session, T> work)
      throws SQLException {
    lock.lock();
    long limit = networkTimeoutMillis * 1_000_000L;
    long start = limit == 0 ? 0 : System.nanoTime();
    try {
      running = call;
      checkOpen();
      return work.apply(session);
    } catch (RuntimeException e) {
      SQLException error = SqlErrors.translate(e);
      // JDBC asks that a connection be closed once its network timeout has passed.
      if (error instanceof SQLTimeoutException
          && limit != 0
          && System.nanoTime() - start >= limit * 0.99) {
        close(Runnable::run);
      }
      throw error;
    } finally {
      running = null;
      lock.unlock();
    }
  }

  <T extends @Nullable Object> T get(Function<Session, T> work) throws SQLException {
    return call(null, work);
  }

  void run(@Nullable Call call, Consumer<Session> work) throws SQLException {
    call(
        call,
        entered -> {
          work.accept(entered);
          return true;
        });
  }

  void run(Consumer<Session> work) throws SQLException {
    run(null, work);
  }

  /** Frees something that the call holds, first ending the call if another thread is in it. */
  void release(Call call, Runnable cleanup) {
    if (call.equals(running) && !lock.isHeldByCurrentThread()) {
      call.cancel();
    }
    lock.lock();
    try {
      cleanup.run();
    } finally {
      lock.unlock();
    }
  }

  /** The streams that read through the transaction and end with it. Only for use inside. */
  Set<StreamedRows> transactionStreams() {
    return transactionStreams;
  }

  /** Only for use inside. */
  void closeTransactionStreams() {
    if (!transactionStreams.isEmpty()) {
      List.copyOf(transactionStreams).forEach(StreamedRows::close);
    }
  }

  int networkTimeoutMillis() {
    return networkTimeoutMillis;
  }

  void setNetworkTimeoutMillis(int millis) {
    networkTimeoutMillis = millis;
  }

  boolean isClosed() {
    return closed.get();
  }

  void checkOpen() throws SQLException {
    if (closed.get()) {
      throw SqlErrors.of(Failure.CONNECTION_CLOSED, "The connection is closed.");
    }
  }

  /**
   * Refuses all further work at once, and has the executor drop the session and its transaction.
   */
  void close(Executor executor) {
    if (closed.getAndSet(true)) {
      return;
    }
    Call call = running;
    if (call != null) {
      call.cancel();
    }
    try {
      executor.execute(this::closeSession);
    } catch (RejectedExecutionException e) {
      closeSession();
    }
  }

  private void closeSession() {
    lock.lock();
    try (Session closing = session) {
      closeTransactionStreams();
    } catch (RuntimeException e) {
      LOG.warn("A connection did not close cleanly", e);
    } finally {
      lock.unlock();
    }
  }
}
