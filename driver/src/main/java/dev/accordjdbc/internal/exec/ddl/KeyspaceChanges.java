package dev.accordjdbc.internal.exec.ddl;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.metadata.Node;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** CREATE SCHEMA, and DROP SCHEMA or KEYSPACE. */
final class KeyspaceChanges {
  private static final int REPLICAS = 3;

  private final Schema schema;

  KeyspaceChanges(Schema schema) {
    this.schema = schema;
  }

  /** Three replicas in each data centre, or as many as it has nodes. */
  void create(Ddl.CreateSchema statement) {
    Map<String, Integer> replicas = new TreeMap<>();
    for (Node node : schema.session().cluster().cqlSession().getMetadata().getNodes().values()) {
      if (node.getDatacenter() != null) {
        replicas.merge(node.getDatacenter(), 1, (count, one) -> Math.min(REPLICAS, count + one));
      }
    }
    schema.run(
        "CREATE KEYSPACE "
            + (statement.ifNotExists() ? "IF NOT EXISTS " : "")
            + CqlText.name(statement.name())
            + " WITH replication = {'class': 'NetworkTopologyStrategy'"
            + replicas.entrySet().stream()
                .map(dc -> ", " + CqlText.string(dc.getKey()) + ": " + dc.getValue())
                .collect(joining())
            + "}");
  }

  void drop(Ddl.DropSchema statement) {
    String keyspace = statement.name();
    List<Table> tables = schema.catalog().tables(keyspace);
    List<ClusterCatalog.Reference> outside = new ArrayList<>();
    for (Table table : tables) {
      if (!statement.cascade() && table.definition().sort() != Table.Sort.INTERNAL) {
        throw Failure.DEPENDED_ON.because(
            "The schema "
                + keyspace
                + " still holds "
                + table
                + ". Add CASCADE to drop all that is in it.");
      }
      schema.catalog().referencing(table.name()).stream()
          .filter(reference -> !reference.child().name().keyspace().equals(keyspace))
          .forEach(outside::add);
    }
    String cql =
        "DROP KEYSPACE " + (statement.ifExists() ? "IF EXISTS " : "") + CqlText.name(keyspace);
    // Asking first lets the server check the permission before any table is gone.
    try {
      schema.run(cql);
    } catch (DbException e) {
      if (!e.getMessage().contains("contains accord tables")) {
        throw e;
      }
      dropAccordTables(keyspace);
      schema.run(cql);
    }
    outside.forEach(
        reference ->
            new ConstraintChanges(schema, reference.child().name())
                .drop(reference.key().name(), true, false));
    // A parent elsewhere that still named its child would look for it at every write.
    tables.forEach(
        table ->
            new ConstraintChanges(schema, table.name())
                .tellParents(table.definition().constraints()));
  }

  /** The server drops no keyspace that has one, and the driver's own are hidden from the user. */
  private void dropAccordTables(String keyspace) {
    List<Table> tables = schema.catalog().tables(keyspace);
    tables.stream()
        .filter(table -> table.definition().sort() == Table.Sort.MATERIALIZED_VIEW)
        .forEach(view -> schema.run("DROP MATERIALIZED VIEW IF EXISTS " + view.name().toCql()));
    tables.stream()
        .filter(table -> table.storage().isAccord() || table.storage().migrating())
        .forEach(table -> schema.run("DROP TABLE IF EXISTS " + table.name().toCql()));
  }
}
