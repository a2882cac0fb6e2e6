package dev.accordjdbc.internal.dialect.plan;

import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An INSERT, UPSERT, UPDATE or DELETE. */
public interface WritePlan extends Plan {
  Table table();

  /**
   * Reads what the statement depends on and buffers its writes.
   *
   * @param returned columns of each written row to give back; they count as read by the application
   */
  Outcome execute(Context context, List<Column> returned);

  /** The columns of its RETURNING clause, if it has one. */
  List<Column> returning();

  /**
   * The read by whole primary keys that {@link #execute} would start with, where the parameters
   * alone decide it, so that a batch can fetch its rows together. Generates no values.
   */
  @Nullable TableRead firstRead(Context context);

  /**
   * The statement as unchecked writes, if it is an INSERT or UPSERT of values, or an UPDATE or
   * DELETE by whole primary key alone that reads no column. Otherwise null, with nothing generated.
   */
  @Nullable List<BlindWrite> blindWrites(Context context);

  /** Whether {@link #blindWrites} gives any. */
  boolean canBeBlind();

  /** For one row: two writes if the row moves to another key, and otherwise one. */
  List<RowWrite> rowWrites();

  /** Whether it is an UPSERT, which is blind under any setting. */
  boolean isUpsert();

  /**
   * What a write did.
   *
   * @param rows the returned columns of each written row
   * @param stale set when a versioned statement matched no row
   */
  record Outcome(long count, List<@Nullable Object[]> rows, @Nullable RowConflict stale) {}
}
