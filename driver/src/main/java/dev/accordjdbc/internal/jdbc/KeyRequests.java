package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.exec.KeyRequest;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JDBC's three ways of asking for generated keys. */
final class KeyRequests {
  private static final KeyRequest GENERATED = new KeyRequest.Generated();

  private KeyRequests() {}

  static KeyRequest of(int flag) throws SQLException {
    Checks.oneOf(
        flag,
        "The generated keys flag",
        Statement.RETURN_GENERATED_KEYS,
        Statement.NO_GENERATED_KEYS);
    return flag == Statement.RETURN_GENERATED_KEYS ? GENERATED : KeyRequest.NONE;
  }

  static KeyRequest of(int @Nullable [] positions) {
    return positions == null || positions.length == 0
        ? KeyRequest.NONE
        : new KeyRequest.Numbered(Arrays.stream(positions).boxed().toList());
  }

  static KeyRequest of(String @Nullable [] names) throws SQLException {
    if (names == null || names.length == 0) {
      return KeyRequest.NONE;
    }
    for (String name : names) {
      Checks.notNull(name, "The name of a key column");
    }
    return new KeyRequest.Named(List.of(names));
  }
}
