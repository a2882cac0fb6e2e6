package dev.accordjdbc.internal.cluster.codec;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns values of one type into bytes and back. Safe to share between threads. */
public interface Codec {
  /** The bytes of a value that is exactly of the type, in a buffer that the caller may move. */
  @Nullable ByteBuffer encode(@Nullable Object value);

  /** The value in the remaining bytes, which are neither moved nor changed. */
  @Nullable Object decode(@Nullable ByteBuffer bytes);
}
