package dev.accordjdbc.internal.adapter;

import dev.accordjdbc.internal.dialect.Failure;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the driver's exception inside the ones that frameworks wrap it in. */
public final class Causes {
  private static final int MAX_DEPTH = 32;

  private Causes() {}

  /** The error itself or its nearest cause of this class. */
  public static <T extends Throwable> @Nullable T find(Throwable error, Class<T> type) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
        .limit(MAX_DEPTH)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElse(null);
  }

  /**
   * Whether the outermost SQLException says that nothing was written because another transaction
   * came first.
   */
  public static boolean isConflict(Throwable error) {
    SQLException sql = find(error, SQLException.class);
    return sql != null && Failure.CONFLICT.sqlState().equals(sql.getSQLState());
  }
}
