package dev.accordjdbc.internal.exec;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.DriverTables;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.time.Duration;
import java.util.UUID;

/**
 * A named lock in a keyspace, which lapses unless its holder renews it, so that a crash blocks
 * nobody for long. It works with or without Accord, and from any thread.
 */
public final class Lease {
  private static final int ATTEMPTS = 5;
  private static final String DEFINITION =
      "(aj_lock text PRIMARY KEY, aj_holder uuid) WITH comment = 'accord-jdbc: leases for schema changes'";

  private final Requests requests;
  private final TableName table;
  private final String name;
  private final Duration length;
  private final UUID holder = UUID.randomUUID();

  /** Creates the keyspace's table of leases if need be, and takes nothing yet. */
  public Lease(Session session, String keyspace, String name, Duration length, Call call) {
    this.requests = session.requests();
    this.table = new TableName(keyspace, ClusterCatalog.DRIVER_PREFIX + "locks_v1");
    this.name = name;
    this.length = length;
    // Accord would lose a write that has a time to live.
    String mode = session.catalog().majorVersion() >= 6 ? " AND transactional_mode = 'off'" : "";
    DriverTables.of(session.cluster()).ensure(table, () -> DEFINITION + mode, call);
  }

  /** False if someone else holds it. */
  public boolean tryTake(Call call) {
    return hold("IN (null, ?)", call);
  }

  /** False if it has lapsed, whether or not someone else has taken it since. */
  public boolean renew(Call call) {
    return hold("= ?", call);
  }

  /** Does nothing unless it is held. */
  public void release(Call call) {
    applied(
        "DELETE FROM " + table.toCql() + " WHERE aj_lock = ? IF aj_holder = ?", call, name, holder);
  }

  private boolean hold(String condition, Call call) {
    return applied(
        "UPDATE "
            + table.toCql()
            + " USING TTL "
            + length.toSeconds()
            + " SET aj_holder = ? WHERE aj_lock = ? IF aj_holder "
            + condition,
        call,
        holder,
        name,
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
              "The "
                  + name
                  + " lock of "
                  + table.keyspace()
                  + " could not be reached. It needs a quorum of replicas.",
              e.getCause());
        }
      }
    }
  }
}
