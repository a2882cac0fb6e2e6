package dev.accordjdbc.internal.exec.ddl;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.metadata.Node;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.Map;
import java.util.TreeMap;

/** SQL's CREATE SCHEMA and DROP SCHEMA. */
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
    for (String table : schema.catalog().tableNames(keyspace)) {
      if (ClusterCatalog.isDriverName(table)) {
        continue;
      }
      TableName name = new TableName(keyspace, table);
      if (!statement.cascade()) {
        throw Failure.DEPENDED_ON.because(
            "The schema "
                + keyspace
                + " still holds "
                + table
                + ". Add CASCADE to drop all that is in it.");
      }
      new ConstraintChanges(schema, name)
          .dropReferences(
              reference -> !reference.child().name().keyspace().equals(keyspace),
              true,
              name.toString());
    }
    schema.unlock();
    schema.run(
        "DROP KEYSPACE " + (statement.ifExists() ? "IF EXISTS " : "") + CqlText.name(keyspace));
  }
}
