package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.Failure;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/** The base of the shell's JDBC objects, none of which wraps another. */
abstract class JdbcWrapper implements Wrapper {
  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlErrors.of(
          Failure.INVALID_ARGUMENT,
          getClass().getSimpleName() + " does not implement " + type + ".");
    }
    return type.cast(this);
  }

  @Override
  public final boolean isWrapperFor(@Nullable Class<?> type) {
    return type != null && type.isInstance(this);
  }
}
