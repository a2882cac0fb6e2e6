package dev.accordjdbc.internal.dialect.schema;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was defined at one moment.
 *
 * <p>Compared by identity: the catalog hands out one instance for as long as the definition is the
 * same, so a plan or transaction that holds another is out of date.
 */
public final class Table {
  /** What sort of relation it is. */
  public enum Sort {
    TABLE,
    MATERIALIZED_VIEW,
    /** Node-local data that has no tokens and no lightweight transactions. */
    VIRTUAL,
    /** An SQL view, which has a query and no rows of its own. */
    VIEW,
    SEQUENCE,
    /** A table that the driver keeps for itself. */
    INTERNAL
  }

  /**
   * Everything that defines a table.
   *
   * @param primaryKey column names in key order, the partition key first
   * @param viewSql the query of a view
   */
  public record Definition(
      TableName name,
      UUID id,
      Sort sort,
      List<Column> columns,
      List<String> primaryKey,
      Storage storage,
      List<Index> indexes,
      List<Constraint> constraints,
      String remarks,
      @Nullable String viewSql) {}

  private final Definition definition;
  private final Map<String, Column> byName = new HashMap<>();
  private final List<Column> visibleColumns;
  private final List<Column> primaryKey;
  private final List<Column> partitionKey;
  private final List<Column> clustering;
  private final boolean counters;
  private final boolean statics;

  public Table(Definition definition) {
    this.definition = definition;
    definition.columns().forEach(column -> byName.put(column.name(), column));
    primaryKey =
        definition.primaryKey().stream().map(name -> requireNonNull(byName.get(name))).toList();
    visibleColumns = columns().stream().filter(c -> !c.rules().hidden()).toList();
    partitionKey = primaryKey.stream().filter(c -> c.role() == Column.Role.PARTITION_KEY).toList();
    clustering = primaryKey.stream().filter(c -> c.role() == Column.Role.CLUSTERING).toList();
    counters = columns().stream().anyMatch(c -> c.type().kind() == Kind.COUNTER);
    statics = columns().stream().anyMatch(c -> c.role() == Column.Role.STATIC);
  }

  public Definition definition() {
    return definition;
  }

  public TableName name() {
    return definition.name();
  }

  public Storage storage() {
    return definition.storage();
  }

  /** In declared order, a hidden key included. */
  public List<Column> columns() {
    return definition.columns();
  }

  /** What * stands for: all but a hidden key. */
  public List<Column> visibleColumns() {
    return visibleColumns;
  }

  /** The column with exactly this name. */
  public @Nullable Column column(String name) {
    return byName.get(name);
  }

  public List<Column> primaryKey() {
    return primaryKey;
  }

  public List<Column> partitionKey() {
    return partitionKey;
  }

  public List<Column> clustering() {
    return clustering;
  }

  public boolean hasCounters() {
    return counters;
  }

  public boolean hasStatics() {
    return statics;
  }

  public @Nullable Object[] emptyRow() {
    return new Object[columns().size()];
  }

  /** A row with only these leading columns of its key filled in. */
  public @Nullable Object[] rowWithKey(List<Object> key) {
    @Nullable Object[] row = emptyRow();
    for (int i = 0; i < key.size(); i++) {
      row[primaryKey.get(i).index()] = key.get(i);
    }
    return row;
  }

  /** The row's key values in key order; only the partition key if it holds static values alone. */
  public List<Object> keyOf(@Nullable Object[] row) {
    List<Object> key = new ArrayList<>(primaryKey.size());
    for (Column column : primaryKey) {
      Object value = row[column.index()];
      if (value == null) {
        break;
      }
      key.add(value);
    }
    return key;
  }

  @Override
  public String toString() {
    return name().toString();
  }
}
