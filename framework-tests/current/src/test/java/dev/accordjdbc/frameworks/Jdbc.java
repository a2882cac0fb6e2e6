package dev.accordjdbc.frameworks;

import dev.accordjdbc.testkit.CassandraExtension;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A view of the database that does not go through the framework under test. */
public final class Jdbc {
  private Jdbc() {}

  public static JdbcTemplate on(CassandraExtension db) {
    return new JdbcTemplate(new DriverManagerDataSource(db.url()));
  }

  /** The keyspace's tables, without the driver's own. */
  public static List<String> tables(CassandraExtension db) {
    return db
        .cql()
        .execute(
            "SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?", db.keyspace())
        .map(row -> row.getString(0))
        .all()
        .stream()
        .filter(table -> !table.startsWith("accord_jdbc_"))
        .toList();
  }
}
