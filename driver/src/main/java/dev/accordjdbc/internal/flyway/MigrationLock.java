package dev.accordjdbc.internal.flyway;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.flyway.LockRow.Holder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A lease that keeps other processes from migrating. Its holder renews it in the background. A
 * waiter takes it over after watching it go unrenewed for its whole length, so a crash blocks
 * nobody for long and no two clocks are ever compared.
 */
final class MigrationLock implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MigrationLock.class);
  private static final Duration LEASE = Duration.ofSeconds(30);
  private static final long RENEWAL_SECONDS = 5;
  private static final long POLL_MILLIS = 200;

  /** Flyway hands a statement nothing that leads back to the lock, but runs both on one thread. */
  private static final ThreadLocal<MigrationLock> HELD = new ThreadLocal<>();

  private final UUID self = UUID.randomUUID();
  private final LockRow row;
  private final ReentrantLock rowAccess = new ReentrantLock();
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(MigrationLock::daemon);

  MigrationLock(Connection connection, String keyspace, String historyTable) throws SQLException {
    connection.setAutoCommit(true);
    row = new LockRow(connection, keyspace, "flyway:" + historyTable);
    row.createTable();
  }

  static boolean isHeld() {
    return HELD.get() != null;
  }

  /** Renews the lock that this thread took, if any, and fails if it has been taken over. */
  static void confirm() {
    MigrationLock lock = HELD.get();
    try {
      if (lock != null && !lock.renew()) {
        throw new FlywayException(
            "Another process took over the migration lock, after this one did not renew it for "
                + LEASE.toSeconds()
                + " s. Check the schema history before migrating again.");
      }
    } catch (SQLException e) {
      throw new FlywaySqlException("Unable to renew the migration lock", e);
    }
  }

  /** Waits for the lock, without end if the number of seconds is negative. */
  void acquire(int waitSeconds) throws SQLException, InterruptedException {
    long start = System.nanoTime();
    Holder watched = null;
    long watchedSince = start;
    while (true) {
      boolean expired =
          watched != null && System.nanoTime() - watchedSince > watched.lease().toNanos();
      Holder holder = take(expired ? watched : null);
      if (isSelf(holder)) {
        break;
      }
      if (!holder.equals(watched)) {
        watched = holder;
        watchedSince = System.nanoTime();
      }
      if (waitSeconds >= 0 && System.nanoTime() - start >= TimeUnit.SECONDS.toNanos(waitSeconds)) {
        throw new FlywayException(
            "Another process still holds the migration lock after "
                + waitSeconds
                + " s. Raise Flyway's lockRetryCount to wait longer.");
      }
      Thread.sleep(POLL_MILLIS);
    }
    HELD.set(this);
    var unused =
        renewer.scheduleWithFixedDelay(
            this::renewQuietly, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
  }

  private Holder take(@Nullable Holder expired) throws SQLException {
    return requireNonNull(
        change(
            holder ->
                holder == null || holder.equals(expired) ? new Holder(self, 0, LEASE) : holder));
  }

  private boolean renew() throws SQLException {
    return isSelf(
        change(
            holder ->
                holder != null && isSelf(holder)
                    ? new Holder(self, holder.beat() + 1, LEASE)
                    : holder));
  }

  private void renewQuietly() {
    try {
      renew();
    } catch (SQLException e) {
      LOG.warn("Could not renew the migration lock; trying again", e);
    }
  }

  private boolean isSelf(@Nullable Holder holder) {
    return holder != null && holder.owner().equals(self);
  }

  private @Nullable Holder change(UnaryOperator<@Nullable Holder> function) throws SQLException {
    rowAccess.lock();
    try {
      return row.change(function);
    } finally {
      rowAccess.unlock();
    }
  }

  /** A lock that cannot be released expires, so that is no reason to fail a finished migration. */
  @Override
  public void close() {
    HELD.remove();
    renewer.shutdown();
    try {
      change(holder -> isSelf(holder) ? null : holder);
    } catch (SQLException e) {
      LOG.warn("Could not release the migration lock; it expires in {} s", LEASE.toSeconds(), e);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "accord-jdbc-migration-lock");
    thread.setDaemon(true);
    return thread;
  }
}
