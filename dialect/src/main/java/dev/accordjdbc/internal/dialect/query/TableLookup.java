package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.operator.Lookup;
import dev.accordjdbc.internal.dialect.operator.Placement;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Fetches a table's rows for a join, and moves them to their place in its row. */
record TableLookup(TableAccess access, int offset, int width) implements Lookup {
  @Override
  public RowCursor fetch(Run run, Collection<@Nullable Object[]> keys) {
    return Placement.place(access.fetch(run, keys), offset, width);
  }

  @Override
  public String describe() {
    return access.describe();
  }
}
