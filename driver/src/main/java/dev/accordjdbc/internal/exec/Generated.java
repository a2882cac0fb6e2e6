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
  /** What one source has given, and how much of that the present run has taken. */
  private static final class Given {
    final List<Object> values = new ArrayList<>();
    int used;
  }

  /** Null until a value is asked for, which few statements do. */
  private @Nullable Map<Object, Given> bySource;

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
    if (bySource == null) {
      bySource = new HashMap<>();
    }
    Given given = bySource.computeIfAbsent(source, key -> new Given());
    if (given.used == given.values.size()) {
      given.values.add(generator.get());
    }
    return (T) given.values.get(given.used++);
  }

  Generated rewound() {
    if (bySource != null) {
      bySource.values().forEach(given -> given.used = 0);
    }
    return this;
  }
}
