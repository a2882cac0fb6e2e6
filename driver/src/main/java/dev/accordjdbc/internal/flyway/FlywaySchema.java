package dev.accordjdbc.internal.flyway;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A keyspace as Flyway sees it. The driver's own tables do not count as its content. */
final class FlywaySchema extends Schema<FlywayDatabase, FlywayTable> {
  FlywaySchema(JdbcTemplate jdbc, FlywayDatabase database, String name) {
    super(jdbc, database, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return !objects("keyspaces", "keyspace_name").isEmpty();
  }

  @Override
  protected boolean doEmpty() throws SQLException {
    return relations("TABLE", "VIEW", "SEQUENCE").isEmpty()
        && objects("types", "type_name").isEmpty();
  }

  @Override
  protected void doCreate() throws SQLException {
    jdbcTemplate.execute("CREATE SCHEMA " + this);
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP KEYSPACE " + this);
  }

  @Override
  protected void doClean() throws SQLException {
    drop("MATERIALIZED VIEW", objects("views", "view_name"), "");
    drop("VIEW", relations("VIEW"), " CASCADE");
    drop("TABLE", relations("TABLE"), " CASCADE");
    drop("SEQUENCE", relations("SEQUENCE"), "");
    dropRoutines("aggregate");
    dropRoutines("function");
    dropTypes();
  }

  @Override
  protected FlywayTable[] doAllTables() throws SQLException {
    return relations("TABLE").stream().map(this::getTable).toArray(FlywayTable[]::new);
  }

  @Override
  public FlywayTable getTable(String table) {
    return new FlywayTable(jdbcTemplate, database, this, table);
  }

  /** Asks the server, as another process may have changed the schema a moment ago. */
  List<String> objects(String systemTable, String column) throws SQLException {
    return jdbcTemplate.queryForStringList(
        "SELECT " + column + " FROM system_schema." + systemTable + " WHERE keyspace_name = ?",
        name);
  }

  private List<String> relations(String... types) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet tables = database.getJdbcMetaData().getTables(null, name, null, types)) {
      while (tables.next()) {
        // The keyspace was taken as a pattern, in which an underscore matches any character.
        if (name.equals(tables.getString("TABLE_SCHEM"))) {
          names.add(tables.getString("TABLE_NAME"));
        }
      }
    }
    return names;
  }

  private void drop(String kind, List<String> objects, String suffix) throws SQLException {
    for (String object : objects) {
      jdbcTemplate.execute("DROP " + kind + " IF EXISTS " + database.quote(name, object) + suffix);
    }
  }

  private void dropRoutines(String kind) throws SQLException {
    List<String> signatures =
        jdbcTemplate.query(
            "SELECT %s_name, argument_types FROM system_schema.%ss WHERE keyspace_name = ?"
                .formatted(kind, kind),
            row -> database.quote(name, row.getString(1)) + "(" + typeList(row, 2) + ")",
            name);
    for (String signature : signatures) {
      jdbcTemplate.execute("DROP " + kind + " " + signature);
    }
  }

  private static String typeList(ResultSet row, int column) throws SQLException {
    java.sql.Array types = row.getArray(column);
    return types == null
        ? ""
        : Arrays.stream((Object[]) types.getArray()).map(String::valueOf).collect(joining(", "));
  }

  /** A type cannot go while another uses it, so each pass drops those that it can. */
  private void dropTypes() throws SQLException {
    List<String> left = objects("types", "type_name");
    while (!left.isEmpty()) {
      List<String> refused = new ArrayList<>();
      for (String type : left) {
        try {
          drop("TYPE", List.of(type), "");
        } catch (SQLException e) {
          refused.add(type);
          if (refused.size() == left.size()) {
            throw e;
          }
        }
      }
      left = refused;
    }
  }
}
