package dev.accordjdbc.internal.catalog;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;

/** Creates the tables that the driver keeps for itself, on first need. */
public final class DriverTables {
  private DriverTables() {}

  /**
   * The table, created by the given CQL if it is missing.
   *
   * @param ddl a CREATE TABLE IF NOT EXISTS, which a role that may not run it is told to pass on
   */
  public static Table ensure(Cluster cluster, TableName name, String ddl, Call call) {
    ClusterCatalog catalog = ClusterCatalog.of(cluster);
    Table table = catalog.find(name);
    if (table != null) {
      return table;
    }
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

  /** Like {@link #ensure}, for an Accord table with these column definitions. */
  public static Table ensureAccord(Cluster cluster, TableName name, String columns, Call call) {
    Table table = ClusterCatalog.of(cluster).find(name);
    return table != null
        ? table
        : ensure(
            cluster,
            name,
            "CREATE TABLE IF NOT EXISTS "
                + name.toCql()
                + " ("
                + columns
                + ") WITH transactional_mode = 'full'",
            call);
  }
}
