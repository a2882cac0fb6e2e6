package dev.accordjdbc.internal.exec.ddl;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.catalog.DriverNames;
import java.util.List;
import java.util.function.Predicate;

/** Names for what was declared without one, as PostgreSQL makes them. */
final class FreeNames {
  private FreeNames() {}

  /** The first of {@code table_column_suffix}, then the same with 1, 2 and so on, that is free. */
  static String first(String table, List<String> columns, String suffix, Predicate<String> free) {
    String base =
        table + "_" + columns.stream().map(column -> column + "_").collect(joining()) + suffix;
    for (int i = 0; ; i++) {
      String name = DriverNames.legal(i == 0 ? base : base + i);
      if (free.test(name)) {
        return name;
      }
    }
  }
}
