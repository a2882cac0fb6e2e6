package dev.accordjdbc.internal.engine;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Levels;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** What the engine uses of one cluster, for one connection. */
public record Database(
    Cluster cluster,
    Settings settings,
    ClusterCatalog catalog,
    ServerReader.Source readers,
    AccordListener listener) {

  public static Database of(Cluster cluster, AccordListener listener) {
    return new Database(
        cluster,
        cluster.settings(),
        ClusterCatalog.of(cluster),
        ServerReader.Source.of(cluster),
        listener);
  }

  /**
   * Reads that the application gets use its consistency level; those that decide a write, a quorum.
   */
  ServerReader reader(Table table, BitSet columns, TableRead.Purpose purpose) {
    boolean accord = table.storage().isAccord();
    return readers.reader(
        table,
        columns,
        purpose == TableRead.Purpose.QUERY
            ? Levels.forTable(settings, accord)
            : Levels.atLeastQuorum(settings, accord));
  }

  /** Each foreign key to the table, with the name of the table that declares it. */
  List<Map.Entry<TableName, Constraint.ForeignKey>> referencesTo(Table table) {
    List<ClusterCatalog.Reference> references = catalog.referencing(table.name());
    return references.isEmpty()
        ? List.of()
        : references.stream().map(each -> Map.entry(each.child().name(), each.key())).toList();
  }

  /** Every scan passes here first. A constraint's is the driver's own, and no option forbids it. */
  void beginScan(TableRead read, Access.Scan scan) {
    beginScan(
        read.table(),
        scan.conditions().isEmpty() && read.purpose() != TableRead.Purpose.CONSTRAINT);
  }

  /** Reports a scan, or refuses one of the whole table where the settings say so. */
  public void beginScan(Table table, boolean wholeTable) {
    if (wholeTable && settings.get(Option.SCANS) == Option.Scans.REFUSE && !isSystem(table)) {
      throw Failure.NOT_SUPPORTED.because(
          "The statement would scan "
              + table
              + ", and scans=refuse. Name its partition key "
              + table.partitionKey().stream().map(Column::name).toList()
              + " or an indexed column in the WHERE clause.");
    }
    listener.onScan(table.name().toString());
  }

  /** The server's own tables, which tools read freely and no transaction can check. */
  public static boolean isSystem(Table table) {
    return table.definition().sort() == Table.Sort.VIRTUAL
        || ClusterCatalog.SYSTEM_KEYSPACES.contains(table.name().keyspace());
  }
}
