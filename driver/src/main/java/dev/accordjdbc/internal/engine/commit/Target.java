package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one read of a commit looks at: a row by its whole key, or else the first row, in the table's
 * order, that starts with the key and whose next column lies between the edges.
 */
public record Target(
    Table table, List<ByteBuffer> key, @Nullable Edge lower, @Nullable Edge upper) {
  /** One end of a range of values. */
  public record Edge(ByteBuffer value, boolean inclusive) {}

  /** A row, or with the partition key alone, the partition's static values. */
  public static Target of(Table table, List<ByteBuffer> key) {
    return new Target(table, key, null, null);
  }

  public boolean isRow() {
    return key.size() == table.primaryKey().size();
  }

  List<ByteBuffer> partitionKey() {
    return key.subList(0, table.partitionKey().size());
  }
}
