package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one statement gave. */
public sealed interface Result {
  /** Rows to read. Each value is exactly of its column's type. */
  record Rows(List<ResultColumn> columns, RowCursor cursor) implements Result {}

  /** An update count, with the generated keys if any were asked for. */
  record Count(long count, @Nullable Rows keys) implements Result {
    public static final Count ZERO = new Count(0, null);
    public static final Count ONE = new Count(1, null);
  }
}
