package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Fetches the rows of a join's right side that may match some values of the left keys. */
public interface Lookup {

  /** Yields each row at most once. */
  RowCursor fetch(Run run, Collection<@Nullable Object[]> keys);

  String describe();
}
