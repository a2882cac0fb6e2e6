package dev.accordjdbc.internal.dialect.type;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tuple or a value of a user-defined type: one value, or null, for each field of its type. */
public record Fields(List<@Nullable Object> values) {
  /** Takes over the array. */
  public static Fields of(@Nullable Object... values) {
    return new Fields(Collections.unmodifiableList(Arrays.asList(values)));
  }

  /** A field's value by index from 0; null too for a field that the type gained later. */
  public @Nullable Object get(int index) {
    return index < values.size() ? values.get(index) : null;
  }
}
