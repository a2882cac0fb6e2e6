package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.Pause;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.exec.Lease;
import dev.accordjdbc.internal.exec.Session;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * A lease on the SQL records of one keyspace. A record is changed by reading and rewriting a
 * comment, so two unguarded changes at once would lose one, and with it a constraint.
 */
final class SchemaLock {
  /** Longer than any one schema change may take. */
  private static final Duration LENGTH = Duration.ofMinutes(2);

  private static final long RENEWAL = TimeUnit.SECONDS.toNanos(10);

  private final Lease lease;
  private final String keyspace;
  private long renewed;

  private SchemaLock(Lease lease, String keyspace, long renewed) {
    this.lease = lease;
    this.keyspace = keyspace;
    this.renewed = renewed;
  }

  /** Waits for as long as the call allows. */
  static SchemaLock take(Session session, String keyspace, Call call) {
    Lease lease = new Lease(session, keyspace, "schema", LENGTH, call);
    while (true) {
      long asked = System.nanoTime();
      if (lease.tryTake(call)) {
        return new SchemaLock(lease, keyspace, asked);
      }
      Pause.of(Duration.ofMillis(ThreadLocalRandom.current().nextInt(20, 200)), call);
    }
  }

  void keep(Call call) {
    long now = System.nanoTime();
    if (now - renewed <= RENEWAL) {
      return;
    }
    if (!lease.renew(call)) {
      throw Failure.UNAVAILABLE.because(
          "The schema lock of "
              + keyspace
              + " expired during the statement. Check the schema, then run it again.");
    }
    renewed = now;
  }

  void release(Call call) {
    lease.release(call);
  }
}
