package dev.accordjdbc.internal.dialect.expr;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows on the right of IN, ANY or ALL. */
public final class Candidates {
  private final Map<Object, @Nullable Object[]> complete = new LinkedHashMap<>();
  private final Map<Object, @Nullable Object[]> withNulls = new HashMap<>();
  private @Nullable Object least;
  private @Nullable Object greatest;

  /** Adds the row, and tells whether it is new. */
  boolean add(@Nullable Object[] row) {
    Object key = RowKeys.forEquality(row);
    return key == null
        ? withNulls.putIfAbsent(RowKeys.of(row), row) == null
        : complete.putIfAbsent(key, row) == null;
  }

  /** The distinct rows that hold no NULL. */
  public Collection<@Nullable Object[]> complete() {
    return complete.values();
  }

  /** Whether some candidate equals the row; null if NULLs leave that open. */
  @Nullable Boolean contain(@Nullable Object[] row) {
    Object key = RowKeys.forEquality(row);
    if (key != null && complete.containsKey(key)) {
      return true;
    }
    boolean open = mayEqual(row, withNulls.values()) || (key == null && mayEqual(row, complete()));
    return open ? null : Boolean.FALSE;
  }

  /** Whether the value passes the test against some candidate. The extremes decide that. */
  @Nullable Boolean anyPass(Comparison.Test test, @Nullable Object value, DataType as) {
    if (value == null) {
      return (complete.isEmpty() && withNulls.isEmpty()) ? Boolean.FALSE : null;
    }
    if (least == null && !complete.isEmpty()) {
      List<Object> values = complete().stream().map(row -> requireNonNull(row[0])).toList();
      least = Collections.min(values, Values.order(as));
      greatest = Collections.max(values, Values.order(as));
    }
    if (Boolean.TRUE.equals(Comparison.answer(test, value, least, as))
        || Boolean.TRUE.equals(Comparison.answer(test, value, greatest, as))) {
      return true;
    }
    return withNulls.isEmpty() ? Boolean.FALSE : null;
  }

  private static boolean mayEqual(@Nullable Object[] row, Collection<@Nullable Object[]> others) {
    for (@Nullable Object[] other : others) {
      boolean differs = false;
      for (int i = 0; i < row.length && !differs; i++) {
        Object a = row[i];
        Object b = other[i];
        differs = a != null && b != null && Values.compare(a, b) != 0;
      }
      if (!differs) {
        return true;
      }
    }
    return false;
  }
}
