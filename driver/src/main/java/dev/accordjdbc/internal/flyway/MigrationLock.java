package dev.accordjdbc.internal.flyway;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.exec.Lease;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.jdbc.SqlErrors;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps other processes from migrating: a lease that is renewed in the background. */
final class MigrationLock implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MigrationLock.class);
  private static final Duration LENGTH = Duration.ofSeconds(30);
  private static final long RENEWAL_SECONDS = 5;
  private static final long POLL_MILLIS = 200;

  /** Flyway hands a statement nothing that leads back to the lock, but runs both on one thread. */
  private static final ThreadLocal<MigrationLock> HELD = new ThreadLocal<>();

  private final Lease lease;
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(MigrationLock::daemon);

  MigrationLock(Session session, String keyspace, String historyTable) {
    lease = new Lease(session, keyspace, "flyway:" + historyTable, LENGTH, Call.unlimited());
  }

  static boolean isHeld() {
    return HELD.get() != null;
  }

  /** Renews the lock that this thread took, if any, and fails if it has lapsed. */
  static void confirm() {
    MigrationLock lock = HELD.get();
    if (lock != null && !ask(lock.lease::renew)) {
      throw new FlywayException(
          "The migration lock lapsed after "
              + LENGTH.toSeconds()
              + " s without renewal, so another process may be migrating. Check the schema history before migrating again.");
    }
  }

  /** Waits for the lock, without end if the number of seconds is negative. */
  void acquire(int waitSeconds) throws InterruptedException {
    long start = System.nanoTime();
    while (!ask(lease::tryTake)) {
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

  /** A lock that cannot be released lapses, so that is no reason to fail a finished migration. */
  @Override
  public void close() {
    HELD.remove();
    renewer.shutdown();
    try {
      lease.release(Call.unlimited());
    } catch (DbException e) {
      LOG.warn("Could not release the migration lock; it lapses in {} s", LENGTH.toSeconds(), e);
    }
  }

  private void renewQuietly() {
    try {
      lease.renew(Call.unlimited());
    } catch (DbException e) {
      LOG.warn("Could not renew the migration lock; trying again", e);
    }
  }

  private static boolean ask(Predicate<Call> request) {
    try {
      return request.test(Call.unlimited());
    } catch (DbException e) {
      throw new FlywaySqlException("Unable to reach the migration lock", SqlErrors.translate(e));
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "accord-jdbc-migration-lock");
    thread.setDaemon(true);
    return thread;
  }
}
