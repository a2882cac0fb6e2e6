package dev.accordjdbc.internal.flyway;

import dev.accordjdbc.internal.jdbc.JdbcConnection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.flywaydb.core.internal.jdbc.PlainExecutionTemplate;
import org.jspecify.annotations.Nullable;

/** A connection as Flyway sees it: its schema is the keyspace. */
final class FlywayConnection extends Connection<FlywayDatabase> {
  FlywayConnection(FlywayDatabase database, java.sql.Connection connection) {
    super(database, connection);
  }

  @Override
  protected @Nullable String getCurrentSchemaNameOrSearchPath() throws SQLException {
    return getJdbcConnection().getSchema();
  }

  @Override
  protected void doChangeCurrentSchemaOrSearchPathTo(@Nullable String keyspace)
      throws SQLException {
    if (keyspace != null) {
      getJdbcConnection().setSchema(keyspace);
    }
  }

  @Override
  protected @Nullable FlywaySchema doGetCurrentSchema() throws SQLException {
    String keyspace = getCurrentSchemaNameOrSearchPath();
    return keyspace == null ? null : getSchema(keyspace);
  }

  @Override
  public FlywaySchema getSchema(String name) {
    return new FlywaySchema(jdbcTemplate, database, name);
  }

  @Override
  public <T> T lock(Table table, Callable<T> work) {
    if (MigrationLock.isHeld()) {
      return new PlainExecutionTemplate().execute(work);
    }
    try (MigrationLock lock =
        getJdbcConnection()
            .unwrap(JdbcConnection.class)
            .withSession(
                session ->
                    new MigrationLock(session, table.getSchema().getName(), table.getName()))) {
      lock.acquire(database.getConfiguration().getLockRetryCount());
      return new PlainExecutionTemplate().execute(work);
    } catch (SQLException e) {
      throw new FlywaySqlException("Unable to lock " + table, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FlywayException("Interrupted while waiting to lock " + table, e);
    }
  }
}
