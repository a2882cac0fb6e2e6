package dev.accordjdbc.internal.engine.read;

import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the slices of a keyed read in order, with the requests for the next few already
 * under way. The window starts small, since a caller may stop early.
 */
public final class SliceQueue<T> {
  private static final int FIRST_WINDOW = 16;
  private static final int MOST_ROWS = 256;
  private static final int MOST_RANGES = 16;

  private final List<Slice> slices;
  private final Function<List<Slice>, List<T>> start;
  private final int widest;
  private Iterator<T> started = Collections.emptyIterator();
  private int position;

  /** The function starts the reads of some slices, and gives one handle for each. */
  public SliceQueue(List<Slice> slices, boolean points, Function<List<Slice>, List<T>> start) {
    this.slices = slices;
    this.start = start;
    widest = points ? MOST_ROWS : MOST_RANGES;
  }

  /** Whether every slice is one row. */
  public static boolean arePoints(Table table, List<Slice> slices) {
    for (Slice slice : slices) {
      if (slice.prefix().size() != table.primaryKey().size()) {
        return false;
      }
    }
    return true;
  }

  /** The handle of the next slice, or null after the last. */
  public @Nullable T next() {
    if (!started.hasNext() && position < slices.size()) {
      int end = Math.min(slices.size(), position + Math.min(widest, FIRST_WINDOW + position * 4));
      started = start.apply(slices.subList(position, end)).iterator();
      position = end;
    }
    return started.hasNext() ? started.next() : null;
  }
}
