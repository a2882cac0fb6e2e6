package dev.accordjdbc.internal.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/**
 * A savepoint as JDBC shows it.
 *
 * @param mark the session's own object for it
 */
record JdbcSavepoint(Connection owner, Object mark, int id, @Nullable String name)
    implements Savepoint {
  @Override
  public int getSavepointId() throws SQLException {
    if (name != null) {
      throw SqlErrors.of(Failure.INVALID_SAVEPOINT, "A named savepoint has no id.");
    }
    return id;
  }

  @Override
  public String getSavepointName() throws SQLException {
    if (name == null) {
      throw SqlErrors.of(Failure.INVALID_SAVEPOINT, "This savepoint has an id and no name.");
    }
    return name;
  }

  @Override
  public String toString() {
    return "savepoint " + requireNonNullElse(name, id);
  }
}
