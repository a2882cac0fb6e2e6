package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.exec.cql.PlainWrite.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rows and partitions that some writes touch, to tell whether their order could matter. */
final class Footprint {

  private final Set<Place> rows = new HashSet<>();
  private final Set<Place> partitionsTouched = new HashSet<>();
  private final Set<Place> partitionsTaken = new HashSet<>();
  private final Set<Table> tablesTouched = new HashSet<>();
  private final Set<Table> tablesTaken = new HashSet<>();

  /**
   * Adds a write. One whose whole key is not known takes all of its partition, or of its table.
   *
   * @return false if it could meet a write that was added before
   */
  boolean add(Place place) {
    Table table = place.table();
    List<Object> key = place.key();
    boolean firstInTable = tablesTouched.add(table);
    if (key.size() < table.partitionKey().size()) {
      tablesTaken.add(table);
      return firstInTable;
    }
    Place partition = new Place(table, key.subList(0, table.partitionKey().size()));
    boolean firstInPartition = partitionsTouched.add(partition);
    boolean apart;
    if (key.size() < table.primaryKey().size() || table.hasStatics()) {
      partitionsTaken.add(partition);
      apart = firstInPartition;
    } else {
      apart = rows.add(place) && !partitionsTaken.contains(partition);
    }
    return apart && !tablesTaken.contains(table);
  }
}
