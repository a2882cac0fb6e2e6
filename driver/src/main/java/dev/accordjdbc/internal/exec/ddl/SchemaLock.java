package dev.accordjdbc.internal.exec.ddl;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.DriverTables;
import dev.accordjdbc.internal.catalog.Pause;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.exec.Session;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * A lease on the SQL records of one keyspace. A record is changed by reading and rewriting a
 * comment, so two unguarded changes at once would lose one, and with it a constraint.
 */
final class SchemaLock {
  /** Longer than any one schema change may take. */
  private static final int LEASE_SECONDS = 120;

  private static final long RENEWAL = TimeUnit.SECONDS.toNanos(10);
  private static final int ATTEMPTS = 5;

  private final Requests requests;
  private final TableName table;
  private final UUID holder = UUID.randomUUID();
  private long renewed;

  private SchemaLock(Requests requests, TableName table) {
    this.requests = requests;
    this.table = table;
  }

  /** Waits for as long as the call allows. */
  static SchemaLock take(Session session, String keyspace, Call call) {
    TableName table = new TableName(keyspace, ClusterCatalog.DRIVER_PREFIX + "locks_v1");
    // Accord would lose a write that has a time to live.
    String mode = session.catalog().majorVersion() >= 6 ? " AND transactional_mode = 'off'" : "";
    DriverTables.ensure(
        session.cluster(),
        table,
        "CREATE TABLE IF NOT EXISTS "
            + table.toCql()
            + " (aj_lock text PRIMARY KEY, aj_holder uuid) WITH comment = 'accord-jdbc: leases for schema changes'"
            + mode,
        call);
    SchemaLock lock = new SchemaLock(session.requests(), table);
    while (!lock.lease("IN (null, ?)", call)) {
      Pause.of(Duration.ofMillis(ThreadLocalRandom.current().nextInt(20, 200)), call);
    }
    return lock;
  }

  void keep(Call call) {
    if (System.nanoTime() - renewed > RENEWAL && !lease("= ?", call)) {
      throw Failure.UNAVAILABLE.because(
          "The schema lock of "
              + table.keyspace()
              + " expired during the statement. Check the schema, then run it again.");
    }
  }

  void release(Call call) {
    applied(
        "DELETE FROM " + table.toCql() + " WHERE aj_lock = 'schema' IF aj_holder = ?",
        call,
        holder);
  }

  private boolean lease(String condition, Call call) {
    renewed = System.nanoTime();
    return applied(
        "UPDATE "
            + table.toCql()
            + " USING TTL "
            + LEASE_SECONDS
            + " SET aj_holder = ? WHERE aj_lock = 'schema' IF aj_holder "
            + condition,
        call,
        holder,
        holder);
  }

  /** Each of these statements is harmless to repeat, so a lost reply is settled by asking again. */
  private boolean applied(String cql, Call call, Object... values) {
    SimpleStatement statement =
        SimpleStatement.newInstance(cql, values)
            .setConsistencyLevel(ConsistencyLevel.QUORUM)
            .setSerialConsistencyLevel(ConsistencyLevel.SERIAL);
    for (int attempt = 1; ; attempt++) {
      try {
        return requests.write(statement, call).wasApplied();
      } catch (DbException e) {
        if (e.failure() != Failure.COMMIT_UNKNOWN) {
          throw e;
        }
        if (attempt == ATTEMPTS) {
          throw Failure.UNAVAILABLE.because(
              "The schema lock of "
                  + table.keyspace()
                  + " could not be reached. It needs a quorum of replicas.",
              e.getCause());
        }
      }
    }
  }
}
