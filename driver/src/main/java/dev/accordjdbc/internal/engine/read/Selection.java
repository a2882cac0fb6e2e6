package dev.accordjdbc.internal.engine.read;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The key and some other columns of a table, and how to ask for them. */
final class Selection {
  private final Table table;
  private final int[] indexes;
  private final String columnList;

  Selection(Table table, BitSet columns) {
    this.table = table;
    indexes = RowCodec.of(table).withKey(columns).stream().toArray();
    columnList =
        Arrays.stream(indexes).mapToObj(i -> table.columns().get(i).toCql()).collect(joining(","));
  }

  Table table() {
    return table;
  }

  StringBuilder select() {
    return new StringBuilder("SELECT ")
        .append(columnList)
        .append(" FROM ")
        .append(table.name().toCql());
  }

  @Nullable ByteBuffer[] stored(Row row) {
    @Nullable ByteBuffer[] stored = new ByteBuffer[table.columns().size()];
    for (int i = 0; i < indexes.length; i++) {
      stored[indexes[i]] = row.getBytesUnsafe(i);
    }
    return stored;
  }
}
