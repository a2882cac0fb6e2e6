package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.cluster.Call;
import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** A chain of SQLWarnings, bounded because a long scan can bring one with every page. */
final class Warnings {
  private static final int LIMIT = 100;

  private @Nullable SQLWarning first;
  private int count;

  void add(String message) {
    if (count > LIMIT) {
      return;
    }
    SQLWarning warning =
        new SQLWarning(count++ < LIMIT ? message : "Further warnings were dropped.", "01000");
    if (first == null) {
      first = warning;
    } else {
      first.setNextWarning(warning);
    }
  }

  void takeFrom(Call call) {
    for (String message = call.takeWarning(); message != null; message = call.takeWarning()) {
      add(message);
    }
  }

  @Nullable SQLWarning first() {
    return first;
  }

  void clear() {
    first = null;
    count = 0;
  }
}
