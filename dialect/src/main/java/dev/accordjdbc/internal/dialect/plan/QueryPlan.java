package dev.accordjdbc.internal.dialect.plan;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import java.util.List;

/** A statement that returns rows and changes none. */
public interface QueryPlan extends Plan {
  List<ResultColumn> columns();

  /** Each value is exactly of its column's type. */
  RowCursor open(Context context);
}
