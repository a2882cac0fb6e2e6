package dev.accordjdbc.internal.catalog;

import static dev.accordjdbc.internal.catalog.SchemaQueries.text;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.SingleFlight;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The cluster's tables, each read when it is first used and again after its keyspace has changed.
 *
 * <p>A name that was not found is never remembered, so a new table is seen at once.
 */
public final class ClusterCatalog implements Catalog {
  /** How the names of the driver's own tables and indexes start. */
  public static final String DRIVER_PREFIX = "accord_jdbc_";

  /** The server's own keyspaces, apart from the virtual ones. */
  public static final Set<String> SYSTEM_KEYSPACES =
      Set.of(
          "system",
          "system_accord",
          "system_auth",
          "system_cluster_metadata",
          "system_distributed",
          "system_schema",
          "system_traces");

  private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);

  /** Events can be lost with a connection, so a definition is also read again at this age. */
  private static final long MAX_AGE = TimeUnit.SECONDS.toNanos(10);

  private static final long MAX_AGE_WHILE_SETTLING = TimeUnit.MILLISECONDS.toNanos(500);

  /** A foreign key with the table that declares it. */
  public record Reference(Table child, Constraint.ForeignKey key) {}

  /** A definition, good while its keyspace's count of changes is the one that it was read at. */
  private record Entry(
      Table table, StoredTable stored, AtomicLong changes, long readAt, AtomicLong expiry) {}

  /** Every thread that finds a definition outdated by the same change can share one read. */
  private record Reread(TableName name, long changes) {}

  private final SingleFlight<Reread, Optional<Entry>> rereads = new SingleFlight<>();
  private final Cluster cluster;
  private final SchemaQueries queries;
  private final Map<TableName, Entry> entries = new ConcurrentHashMap<>();
  private final Map<String, AtomicLong> changes = new ConcurrentHashMap<>();

  private ClusterCatalog(Cluster cluster) {
    this.cluster = cluster;
    queries = new SchemaQueries(cluster.cqlSession());
  }

  public static ClusterCatalog of(Cluster cluster) {
    return cluster.shared(
        ClusterCatalog.class,
        c -> {
          ClusterCatalog catalog = new ClusterCatalog(c);
          c.onSchemaChange(catalog::invalidate);
          return catalog;
        });
  }

  public static boolean isDriverName(String name) {
    return name.startsWith(DRIVER_PREFIX);
  }

  @Override
  public @Nullable Table find(TableName name) {
    Entry entry = entry(name);
    if (entry == null) {
      return null;
    }
    DbException unreadable = entry.stored.unreadable();
    if (unreadable != null) {
      throw unreadable.failure().because(unreadable.getMessage(), unreadable);
    }
    return entry.table;
  }

  /** Like {@link #find}, for a name that must exist. */
  public Table require(TableName name) {
    Table table = find(name);
    if (table == null) {
      throw missing(name);
    }
    return table;
  }

  /** What SQL declared about the table, as it is now: column remarks, sequence options and more. */
  public SqlRecord record(TableName name) {
    return stored(name).record();
  }

  /** The table's indexes under the server's names, the driver's own included. */
  public List<Index> serverIndexes(TableName name) {
    return stored(name).serverIndexes();
  }

  /** The server's own CREATE TABLE statement for a table. */
  public String describe(TableName name) {
    return text(queries.rows("DESCRIBE TABLE " + name.toCql()).get(0), "create_statement");
  }

  /** The foreign keys that point at a table, enforced or not. */
  public List<Reference> referencing(TableName parent) {
    Entry entry = entry(parent);
    if (entry == null || entry.stored.record().referencedBy().isEmpty()) {
      return List.of();
    }
    List<Reference> references = new ArrayList<>();
    for (TableName name : new LinkedHashSet<>(entry.stored.record().referencedBy())) {
      Table child = find(name);
      if (child != null) {
        for (Constraint constraint : child.definition().constraints()) {
          if (constraint instanceof Constraint.ForeignKey key && key.parent().equals(parent)) {
            references.add(new Reference(child, key));
          }
        }
      }
    }
    return references;
  }

  /** The views, in any keyspace, whose queries use a table, view or sequence. */
  public List<TableName> viewsUsing(TableName used) {
    List<TableName> views = new ArrayList<>();
    for (Row row :
        queries.rows("SELECT keyspace_name, table_name, comment FROM system_schema.tables")) {
      TableName name = new TableName(text(row, "keyspace_name"), text(row, "table_name"));
      SqlRecord.View view = RecordFormat.viewIn(name, text(row, "comment"));
      if (view != null && view.uses().contains(used)) {
        views.add(name);
      }
    }
    return views;
  }

  /** The keyspaces that have a table of this name. */
  public List<String> keyspacesWith(String table) {
    return queries
        .rows(
            "SELECT keyspace_name FROM system_schema.tables WHERE table_name = ? ALLOW FILTERING",
            table)
        .stream()
        .map(row -> text(row, "keyspace_name"))
        .toList();
  }

  /** Every keyspace, the virtual ones too, in order of name. */
  public List<String> keyspaces() {
    return Stream.of("system_schema", "system_virtual_schema")
        .flatMap(
            schema -> queries.rows("SELECT keyspace_name FROM " + schema + ".keyspaces").stream())
        .map(row -> text(row, "keyspace_name"))
        .sorted()
        .toList();
  }

  /** Everything in a keyspace, of every sort, in order of name. It is read anew, in one round. */
  public List<Table> tables(String keyspace) {
    return read(keyspace, null).stream()
        .map(Entry::table)
        .sorted(Comparator.comparing(table -> table.name().name()))
        .toList();
  }

  /** The names of what {@link #tables} gives, at less cost. */
  public List<String> tableNames(String keyspace) {
    if (keyspace.isEmpty()) {
      return List.of();
    }
    return Stream.of(
            "table_name FROM system_schema.tables",
            "view_name FROM system_schema.views",
            "table_name FROM system_virtual_schema.tables")
        .flatMap(
            from -> queries.rows("SELECT " + from + " WHERE keyspace_name = ?", keyspace).stream())
        .map(row -> requireNonNull(row.getString(0)))
        .sorted()
        .toList();
  }

  public List<DataType> userTypes(String keyspace) {
    return keyspace.isEmpty()
        ? List.of()
        : new UserTypes(keyspace, queries.rows(UserTypes.QUERY, keyspace)).all();
  }

  /** Of the oldest node. */
  public int majorVersion() {
    String version = cluster.releaseVersion();
    return Integer.parseInt(version, 0, version.indexOf('.'), 10);
  }

  /** Asks the server. The keyspace exists only where Accord is on, and seeing it needs no grant. */
  public boolean accordEnabled() {
    return hasModes()
        && SchemaQueries.await(queries.startOptional("DESCRIBE ONLY KEYSPACE system_accord"))
            .isPresent();
  }

  /** Has the keyspace's tables read again. One that has not changed keeps its instance. */
  public void invalidate(String keyspace) {
    AtomicLong count = changes.get(keyspace);
    if (count != null) {
      count.incrementAndGet();
    }
  }

  public void invalidate(TableName name) {
    invalidate(name.keyspace());
  }

  public void invalidate() {
    changes.values().forEach(AtomicLong::incrementAndGet);
  }

  /**
   * Runs a CQL statement that changes the schema, and waits until the live nodes agree on it.
   *
   * @param keyspace where the server looks for names that have none
   */
  public void changeSchema(String cql, @Nullable String keyspace, Call call) {
    try {
      new SchemaChange(cluster.cqlSession(), call).run(cql, keyspace);
    } finally {
      invalidate();
    }
  }

  /** Waits a while for a new index to be built on every live node. */
  public void awaitIndex(TableName index, Call call) {
    new SchemaChange(cluster.cqlSession(), call).awaitIndex(index);
    invalidate(index);
  }

  private StoredTable stored(TableName name) {
    Entry entry = entry(name);
    if (entry == null) {
      throw missing(name);
    }
    return entry.stored;
  }

  private static DbException missing(TableName name) {
    return Failure.UNKNOWN_TABLE.because("Table " + name + " does not exist.");
  }

  private @Nullable Entry entry(TableName name) {
    Entry entry = entries.get(name);
    if (entry == null) {
      return read(name);
    }
    long count = entry.changes.get();
    if (entry.readAt != count) {
      return rereads
          .run(new Reread(name, count), Call.unlimited(), () -> Optional.ofNullable(read(name)))
          .orElse(null);
    }
    long now = System.nanoTime();
    long expiry = entry.expiry.get();
    // Age alone sends one thread to look, and fails no statement.
    if (now - expiry < 0 || !entry.expiry.compareAndSet(expiry, now + maxAge(entry.stored))) {
      return entry;
    }
    try {
      return read(name);
    } catch (DbException e) {
      LOG.debug("Could not read the definition of {} again", name, e);
      return entry;
    }
  }

  private @Nullable Entry read(TableName name) {
    Entry old = entries.get(name);
    List<Entry> found = read(name.keyspace(), name.name());
    if (found.isEmpty() && old != null) {
      entries.remove(name, old);
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private List<Entry> read(String keyspace, @Nullable String table) {
    AtomicLong count = changes.computeIfAbsent(keyspace, k -> new AtomicLong());
    long readAt = count.get();
    return new SchemaReader(queries, keyspace, table)
        .read(hasModes()).stream().map(stored -> remember(stored, count, readAt)).toList();
  }

  private Entry remember(StoredTable stored, AtomicLong count, long readAt) {
    return entries.compute(
        stored.definition().name(),
        (name, old) -> {
          if (old != null && old.readAt > readAt) {
            return old;
          }
          boolean same =
              old != null
                  && old.stored.definition().equals(stored.definition())
                  && old.stored.record().equals(stored.record());
          Table table = old != null && same ? old.table : new Table(stored.definition());
          return new Entry(
              table, stored, count, readAt, new AtomicLong(System.nanoTime() + maxAge(stored)));
        });
  }

  private static long maxAge(StoredTable stored) {
    return stored.settling() ? MAX_AGE_WHILE_SETTLING : MAX_AGE;
  }

  private boolean hasModes() {
    return majorVersion() >= 6;
  }
}
