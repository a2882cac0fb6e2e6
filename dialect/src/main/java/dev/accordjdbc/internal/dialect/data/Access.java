package dev.accordjdbc.internal.dialect.data;

import dev.accordjdbc.internal.dialect.schema.Column;
import java.util.List;

/** Which rows of a table the server is asked for. */
public sealed interface Access {
  /** Slices that do not overlap. Rows come slice by slice, in clustering order or its reverse. */
  record Keyed(List<Slice> slices, boolean reversed) implements Access {
    /** The rows whose key starts with these values. */
    public static Keyed of(List<Object> prefix) {
      return new Keyed(List.of(Slice.of(prefix)), false);
    }
  }

  /**
   * The whole table, in no order.
   *
   * @param conditions answered by indexes; the read's filter must imply them
   */
  record Scan(List<IndexCondition> conditions) implements Access {}

  /** A comparison of an indexed column with a value of its type: =, &lt;, &lt;=, &gt; or &gt;=. */
  record IndexCondition(Column column, String operator, Object value) {}
}
