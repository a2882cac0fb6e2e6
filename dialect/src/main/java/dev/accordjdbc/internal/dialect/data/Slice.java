package dev.accordjdbc.internal.dialect.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adjacent rows of one partition: one row if the prefix is the whole primary key.
 *
 * @param prefix the partition key and any leading clustering values, exactly of the columns' types
 * @param lower bounds the next clustering column from below, by value in Cassandra's order of its
 *     type, whichever way the column is stored
 */
public record Slice(List<Object> prefix, @Nullable Bound lower, @Nullable Bound upper) {
  public static Slice of(List<Object> prefix) {
    return new Slice(prefix, null, null);
  }
}
