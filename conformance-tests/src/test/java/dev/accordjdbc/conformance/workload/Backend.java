package dev.accordjdbc.conformance.workload;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.ReadTimeoutException;
import dev.accordjdbc.testkit.CassandraVersion;
import java.util.List;

/** The two ways to commit, and what a workload must do differently for each. */
public enum Backend {
  ACCORD,
  LWT;

  /** After a restart, a replica can be stalled on a row for longer than one read may take. */
  private static final int READ_ATTEMPTS = 10;

  public CassandraVersion version() {
    return this == ACCORD ? CassandraVersion.V6_0 : CassandraVersion.lwt();
  }

  /**
   * The partition of a row in a group that transactions touch together. Accord gets the hard case,
   * a partition for each row. LWT can only commit within one.
   */
  public long partition(long group, long row) {
    return this == ACCORD ? row : group;
  }

  /**
   * A partition's rows, read without the driver under test, after any half-done write is settled.
   */
  public static List<Row> settledRows(CqlSession cql, String table, long partition) {
    SimpleStatement read =
        SimpleStatement.newInstance("SELECT * FROM " + table + " WHERE p = ?", partition)
            .setConsistencyLevel(ConsistencyLevel.SERIAL);
    for (int attempt = 1; ; attempt++) {
      try {
        return cql.execute(read).all();
      } catch (ReadTimeoutException e) {
        if (attempt == READ_ATTEMPTS) {
          throw e;
        }
      }
    }
  }
}
