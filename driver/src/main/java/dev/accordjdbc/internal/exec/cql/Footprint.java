package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.exec.cql.PlainWrite.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rows and partitions that some writes touch, to tell whether their order could matter. */
final class Footprint {

  /** By the table's name, since its definition may change between two writes. */
  private record Key(TableName table, List<Object> values) {}

  private final Set<Key> rows = new HashSet<>();
  private final Set<Key> partitionsTouched = new HashSet<>();
  private final Set<Key> partitionsTaken = new HashSet<>();
  private final Set<TableName> tablesTouched = new HashSet<>();
  private final Set<TableName> tablesTaken = new HashSet<>();

  /**
   * Adds a write. One whose whole key is not known takes all of its partition, or of its table.
   *
   * @return false if it could meet a write that was added before
   */
  boolean add(Place place) {
    Table table = place.table();
    List<Object> key = place.key();
    TableName name = table.name();
    boolean firstInTable = tablesTouched.add(name);
    if (key.size() < table.partitionKey().size()) {
      tablesTaken.add(name);
      return firstInTable;
    }
    Key partition = new Key(name, key.subList(0, table.partitionKey().size()));
    boolean firstInPartition = partitionsTouched.add(partition);
    boolean apart;
    if (key.size() < table.primaryKey().size() || table.hasStatics()) {
      partitionsTaken.add(partition);
      apart = firstInPartition;
    } else {
      apart = rows.add(new Key(name, key)) && !partitionsTaken.contains(partition);
    }
    return apart && !tablesTaken.contains(name);
  }
}
