package dev.accordjdbc.conformance.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;

/** One request or reply of Cassandra's native protocol, uncompressed. */
final class Envelope {
  static final int HEADER_LENGTH = 9;

  private static final int REPLY_BIT = 0x80;
  private static final int VERSION_BITS = 0x7f;
  private static final int WARNING_FLAG = 0x08;

  private final byte[] bytes;

  Envelope(byte[] bytes) {
    this.bytes = bytes;
  }

  static int bodyLength(byte[] header) {
    return ByteBuffer.wrap(header).getInt(5);
  }

  byte[] bytes() {
    return bytes;
  }

  /** The number that pairs a reply with its request. */
  short stream() {
    return ByteBuffer.wrap(bytes).getShort(2);
  }

  /** Whether the server sent it unasked, as it does to tell of a schema change. */
  boolean isEvent() {
    return opcode() == Opcode.EVENT;
  }

  Envelope onStream(short stream) {
    return new Envelope(ByteBuffer.wrap(bytes.clone()).putShort(2, stream).array());
  }

  /** Whether all that follows this reply travels in checksummed segments. */
  boolean endsHandshake() {
    return (bytes[0] & VERSION_BITS) >= 5
        && (opcode() == Opcode.READY || opcode() == Opcode.AUTHENTICATE);
  }

  /** The CQL that this request runs, or for a batch its first statement. */
  Optional<String> cql(Map<ByteBuffer, String> prepared) {
    ByteBuffer body = body();
    boolean byId = opcode() == Opcode.EXECUTE;
    if (opcode() == Opcode.BATCH) {
      byId = body.position(3).get() == 1;
    } else if (!byId && opcode() != Opcode.QUERY) {
      return Optional.empty();
    }
    return byId
        ? Optional.ofNullable(prepared.get(shortBytes(body)))
        : Optional.of(longString(body));
  }

  /** The CQL that this request prepares. */
  Optional<String> preparing() {
    return opcode() == Opcode.PREPARE ? Optional.of(longString(body())) : Optional.empty();
  }

  /** The statement's id, in a successful reply to a request that prepares. */
  Optional<ByteBuffer> preparedId() {
    if (opcode() != Opcode.RESULT) {
      return Optional.empty();
    }
    ByteBuffer body = body();
    for (int left = (bytes[1] & WARNING_FLAG) == 0 ? 0 : body.getShort(); left > 0; left--) {
      shortBytes(body);
    }
    return body.getInt() == ProtocolConstants.ResultKind.PREPARED
        ? Optional.of(shortBytes(body))
        : Optional.empty();
  }

  /** What a coordinator answers to this request when its replicas are slow. */
  Envelope writeTimeout() {
    ByteBuffer body = ByteBuffer.allocate(64).putInt(ProtocolConstants.ErrorCode.WRITE_TIMEOUT);
    putString(body, "Timed out by the proxy");
    body.putShort((short) ProtocolConstants.ConsistencyLevel.QUORUM).putInt(0).putInt(1);
    putString(body, ProtocolConstants.WriteType.SIMPLE);
    body.flip();
    return new Envelope(
        ByteBuffer.allocate(HEADER_LENGTH + body.limit())
            .put((byte) (bytes[0] | REPLY_BIT))
            .put((byte) 0)
            .putShort(stream())
            .put((byte) Opcode.ERROR)
            .putInt(body.limit())
            .put(body)
            .array());
  }

  private int opcode() {
    return bytes[4];
  }

  private ByteBuffer body() {
    return ByteBuffer.wrap(bytes).position(HEADER_LENGTH).slice();
  }

  private static String longString(ByteBuffer body) {
    return UTF_8.decode(take(body, body.getInt())).toString();
  }

  private static ByteBuffer shortBytes(ByteBuffer body) {
    return take(body, Short.toUnsignedInt(body.getShort()));
  }

  private static ByteBuffer take(ByteBuffer body, int length) {
    byte[] taken = new byte[length];
    body.get(taken);
    return ByteBuffer.wrap(taken);
  }

  private static void putString(ByteBuffer body, String text) {
    byte[] encoded = text.getBytes(UTF_8);
    body.putShort((short) encoded.length).put(encoded);
  }
}
