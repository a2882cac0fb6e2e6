package dev.accordjdbc.internal.catalog;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.SingleFlight;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Creates the tables that the driver keeps for itself, on first need. */
public final class DriverTables {
  private final Cluster cluster;
  private final ClusterCatalog catalog;

  /** The id of each table that every live node has been seen to hold. */
  private final Map<TableName, UUID> everywhere = new ConcurrentHashMap<>();

  /** Many copies of one schema change can stall a cluster's metadata log. */
  private final SingleFlight<TableName, Table> creations = new SingleFlight<>();

  private DriverTables(Cluster cluster) {
    this.cluster = cluster;
    catalog = ClusterCatalog.of(cluster);
  }

  public static DriverTables of(Cluster cluster) {
    return cluster.shared(DriverTables.class, DriverTables::new);
  }

  /**
   * The table, created with these column definitions and options if it is missing. A role that may
   * not do so is given the statement to pass on.
   */
  public Table ensure(TableName name, Supplier<String> definition, Call call) {
    Table table = catalog.find(name);
    return table != null && table.definition().id().equals(everywhere.get(name))
        ? table
        : creations.run(name, call, () -> provide(name, definition, call));
  }

  /** Like {@link #ensure}, for an Accord table. */
  public Table ensureAccord(TableName name, String columns, Call call) {
    return ensure(name, () -> "(" + columns + ") WITH transactional_mode = 'full'", call);
  }

  private Table provide(TableName name, Supplier<String> definition, Call call) {
    Table table = catalog.find(name);
    if (table == null) {
      table = create(name, definition.get(), call);
    } else {
      // Another client may have made it just now, and a node can lag by seconds.
      new SchemaChange(cluster.cqlSession(), call).awaitTable(name, table.definition().id());
    }
    everywhere.put(name, table.definition().id());
    return table;
  }

  private Table create(TableName name, String definition, Call call) {
    String ddl = "CREATE TABLE IF NOT EXISTS " + name.toCql() + " " + definition;
    try {
      catalog.changeSchema(ddl, name.keyspace(), call);
    } catch (DbException e) {
      if (e.failure() == Failure.PERMISSION) {
        throw Failure.PERMISSION.because(
            "This needs the driver's table "
                + name
                + ", which this role may not create. Have an operator run the following, and grant"
                + " SELECT and MODIFY on it: "
                + ddl,
            e);
      }
      // The table is nobody's work, so an unknown outcome here must not look like a commit's.
      throw e.failure() == Failure.COMMIT_UNKNOWN
          ? Failure.UNAVAILABLE.because("The driver's table " + name + " could not be created.", e)
          : e;
    }
    return catalog.require(name);
  }
}
