package dev.accordjdbc.internal.exec;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The clock reading, random values and sequence values of one statement, kept for when it runs
 * again.
 */
final class Generated {
  private final Map<Object, List<Object>> values = new HashMap<>(0);
  private final Map<Object, Integer> used = new HashMap<>(0);
  private @Nullable Instant now;

  Instant now() {
    if (now == null) {
      now = Instant.ofEpochMilli(System.currentTimeMillis());
    }
    return now;
  }

  /**
   * The next value from this source: the one that it gave at this point last time, or a new one.
   */
  @SuppressWarnings("unchecked") // A source always gives values of one type.
  <T> T next(Object source, Supplier<T> generator) {
    List<Object> earlier = values.computeIfAbsent(source, key -> new ArrayList<>());
    int position = used.merge(source, 1, Integer::sum) - 1;
    if (position == earlier.size()) {
      earlier.add(generator.get());
    }
    return (T) earlier.get(position);
  }

  Generated rewound() {
    used.clear();
    return this;
  }
}
