package dev.accordjdbc.internal.dialect.function;

import org.jspecify.annotations.Nullable;

/** An aggregate's state for one group. */
public interface Accumulator {
  /** Takes in one row's arguments, passing over NULLs. The caller may reuse the array. */
  void add(@Nullable Object[] arguments);

  /** The aggregate of the rows so far, exactly of its type. More rows may follow. */
  @Nullable Object result();

  /** About how many bytes it holds. */
  default long size() {
    return 64;
  }
}
