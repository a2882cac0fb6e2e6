package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keys for hash tables, equal where SQL holds rows to be not distinct. */
public final class RowKeys {
  private static final Object NULL = new Object();

  private RowKeys() {}

  public static Object of(@Nullable Object[] values) {
    if (values.length == 1) {
      return part(values[0]);
    }
    Object[] parts = new Object[values.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = part(values[i]);
    }
    return new Composite(parts);
  }

  /** The key under which the values equal others, or null if one is NULL and so equals nothing. */
  public static @Nullable Object forEquality(@Nullable Object[] values) {
    for (Object value : values) {
      if (value == null) {
        return null;
      }
    }
    return of(values);
  }

  private static Object part(@Nullable Object value) {
    return value == null ? NULL : Values.hashKey(value);
  }

  /** A list's hash code would put most pairs of small integers into the same few buckets. */
  private static final class Composite {
    private final Object[] parts;

    Composite(Object[] parts) {
      this.parts = parts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Composite that && Arrays.equals(parts, that.parts);
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (Object part : parts) {
        hash = (hash + part.hashCode()) * 0x9E3779B1;
      }
      return hash;
    }
  }
}
