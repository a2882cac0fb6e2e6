package dev.accordjdbc.conformance.engine;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.testkit.CassandraExtension;

/** CQL sent past the driver, as another client would. */
final class Raw {
  private Raw() {}

  /** Each {@code %s} stands for the test's keyspace. No client timestamp is sent. */
  static ResultSet execute(CassandraExtension db, String cql, Object... values) {
    return db.cql()
        .execute(
            SimpleStatement.newInstance(cql.replace("%s", db.keyspace()), values)
                .setConsistencyLevel(ConsistencyLevel.QUORUM));
  }
}
