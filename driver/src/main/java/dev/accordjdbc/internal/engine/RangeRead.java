package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.List;

/** The stored rows that a read of adjacent rows has passed so far. */
final class RangeRead {
  final Table table;
  final Slice slice;
  final boolean reversed;
  final boolean shown;
  final List<List<Object>> keys = new ArrayList<>();

  /** Whether the reader also learned that there are no more. */
  boolean exhausted;

  RangeRead(Table table, Slice slice, boolean reversed, boolean shown) {
    this.table = table;
    this.slice = slice;
    this.reversed = reversed;
    this.shown = shown;
  }
}
