package dev.accordjdbc.internal.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A table as Flyway sees it. */
final class FlywayTable extends Table<FlywayDatabase, FlywaySchema> {
  FlywayTable(JdbcTemplate jdbc, FlywayDatabase database, FlywaySchema schema, String name) {
    super(jdbc, database, schema, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return schema.objects("tables", "table_name").contains(name);
  }

  /** Flyway calls this before it records a migration, when the lock has long been taken. */
  @Override
  protected void doLock() {
    MigrationLock.confirm();
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP TABLE IF EXISTS " + this + " CASCADE");
  }
}
