package dev.accordjdbc.internal.cluster.codec;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a collection or tuple: each a length, negative for null, and that many bytes. */
final class Parts {
  private Parts() {}

  /** The parts in a row, after the given number of bytes left free. */
  static ByteBuffer join(int reserved, List<@Nullable ByteBuffer> parts) {
    int size = reserved;
    for (ByteBuffer part : parts) {
      size = Math.addExact(size, Integer.BYTES + (part == null ? 0 : part.remaining()));
    }
    ByteBuffer joined = ByteBuffer.allocate(size).position(reserved);
    for (ByteBuffer part : parts) {
      if (part == null) {
        joined.putInt(-1);
      } else {
        joined.putInt(part.remaining()).put(part);
      }
    }
    return joined.flip();
  }

  static @Nullable ByteBuffer next(ByteBuffer input) {
    int length = input.getInt();
    return length < 0 ? null : take(input, length);
  }

  static ByteBuffer take(ByteBuffer input, int length) {
    ByteBuffer part = input.slice(input.position(), length);
    input.position(input.position() + length);
    return part;
  }
}
