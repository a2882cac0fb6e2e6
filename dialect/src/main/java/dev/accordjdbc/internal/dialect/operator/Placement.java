package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import org.jspecify.annotations.Nullable;

/**
 * Moves each row to its place in a row of another width. In a join all rows have one layout, so
 * that conditions stay valid in whatever order the tables are joined.
 */
public record Placement(Operator input, int offset, int width) implements Operator.Unary {
  @Override
  public RowCursor open(Run run, long wanted) {
    return place(input.open(run, wanted), offset, width);
  }

  public static RowCursor place(RowCursor rows, int offset, int width) {
    return Cursors.map(
        rows,
        row -> {
          @Nullable Object[] placed = new Object[width];
          System.arraycopy(row, 0, placed, offset, Math.min(row.length, width - offset));
          return placed;
        });
  }

  @Override
  public String describe() {
    return "";
  }
}
