package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.Failure;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;

/** Reads buffers without moving them. */
public final class Bytes {
  private Bytes() {}

  /** A copy of the remaining bytes. */
  public static byte[] toArray(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }

  public static String toHex(ByteBuffer buffer) {
    return HexFormat.of().formatHex(toArray(buffer));
  }

  public static ByteBuffer of(UUID uuid) {
    return ByteBuffer.allocate(16)
        .putLong(0, uuid.getMostSignificantBits())
        .putLong(8, uuid.getLeastSignificantBits());
  }

  /** The uuid in exactly 16 bytes. */
  public static UUID toUuid(ByteBuffer bytes) {
    if (bytes.remaining() != 16) {
      throw Failure.INVALID_CAST.because("A uuid has 16 bytes, not " + bytes.remaining() + ".");
    }
    return new UUID(bytes.getLong(bytes.position()), bytes.getLong(bytes.position() + 8));
  }

  /** Unsigned, where ByteBuffer.compareTo is signed. */
  public static int compare(ByteBuffer a, ByteBuffer b) {
    int at = a.mismatch(b);
    if (at < 0 || at == a.remaining() || at == b.remaining()) {
      return a.remaining() - b.remaining();
    }
    return Byte.compareUnsigned(a.get(a.position() + at), b.get(b.position() + at));
  }
}
