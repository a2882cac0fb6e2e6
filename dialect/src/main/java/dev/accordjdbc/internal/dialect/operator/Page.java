package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * OFFSET and LIMIT. A NULL count means none, as in PostgreSQL.
 *
 * @param ties keys on which rows that equal the last one are kept too
 */
public record Page(Operator input, Expr offset, Expr limit, List<SortKey> ties)
    implements Operator.Unary {
  @Override
  public RowCursor open(Run run, long wanted) {
    long skipped = count(offset, 0, run);
    long taken = Math.min(wanted, count(limit, Long.MAX_VALUE, run));
    if (taken == 0) {
      return Cursors.EMPTY;
    }
    long end = taken > Long.MAX_VALUE - skipped ? Long.MAX_VALUE : skipped + taken;
    RowCursor rows = ties.isEmpty() ? input.open(run, end) : input.open(run);
    return new RowCursor() {
      private long position;
      private @Nullable Object @Nullable [] last;

      @Override
      public @Nullable Object @Nullable [] next() {
        while (position < end) {
          var row = rows.next();
          position = row == null ? end : position + 1;
          if (row == null || position > skipped) {
            last = row != null && position == end && !ties.isEmpty() ? row.clone() : null;
            return row;
          }
          run.context().checkAlive();
        }
        return nextTie();
      }

      private @Nullable Object @Nullable [] nextTie() {
        var tied = last;
        var row = tied == null ? null : rows.next();
        if (tied == null || row == null || SortKey.comparator(ties, run).compare(tied, row) != 0) {
          last = null;
          return null;
        }
        return row;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  /** The value of a count of rows. */
  static long count(Expr count, long ifNull, Run run) {
    Long value = (Long) Conversions.assign(count.eval(Expr.NO_ROW, run), DataType.BIGINT);
    if (value != null && value < 0) {
      throw Failure.INVALID_ARGUMENT.because("A count of rows may not be negative: " + value + ".");
    }
    return value == null ? ifNull : value;
  }

  @Override
  public String describe() {
    return "Limit"
        + (limit.equals(Expr.Constant.NULL) ? "" : " " + limit)
        + (offset.equals(Expr.Constant.NULL) ? "" : " offset " + offset);
  }
}
