package dev.accordjdbc.conformance.faults;

import com.datastax.oss.driver.internal.core.protocol.ByteBufPrimitiveCodec;
import com.datastax.oss.protocol.internal.Compressor;
import com.datastax.oss.protocol.internal.CrcMismatchException;
import com.datastax.oss.protocol.internal.Segment;
import com.datastax.oss.protocol.internal.SegmentCodec;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A socket that carries envelopes, bare during the handshake and in protocol v5's segments after.
 */
final class Wire {
  private static final SegmentCodec<ByteBuf> SEGMENTS =
      new SegmentCodec<>(
          new ByteBufPrimitiveCodec(new UnpooledByteBufAllocator(false)), Compressor.none());

  private final Socket socket;
  private final DataInputStream input;
  private ByteBuffer payload = ByteBuffer.allocate(0);
  private volatile boolean segmented;

  Wire(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    this.socket = socket;
    this.input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  Envelope read() throws IOException {
    if (!payload.hasRemaining()) {
      // The handshake can end while this waits, so the format is known only once a byte has come.
      input.mark(1);
      input.readByte();
      input.reset();
    }
    byte[] header = new byte[Envelope.HEADER_LENGTH];
    fill(header, 0);
    byte[] bytes = Arrays.copyOf(header, header.length + Envelope.bodyLength(header));
    fill(bytes, header.length);
    Envelope envelope = new Envelope(bytes);
    if (envelope.endsHandshake()) {
      segmented = true;
    }
    return envelope;
  }

  /** Sends an envelope, or closes the wire if its other end has gone. */
  synchronized void write(Envelope envelope) {
    byte[] bytes = segmented ? inSegments(envelope.bytes()) : envelope.bytes();
    if (envelope.endsHandshake()) {
      segmented = true;
    }
    try {
      socket.getOutputStream().write(bytes);
    } catch (IOException gone) {
      close();
    }
  }

  void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void fill(byte[] target, int from) throws IOException {
    if (!segmented) {
      input.readFully(target, from, target.length - from);
      return;
    }
    for (int at = from; at < target.length; ) {
      if (!payload.hasRemaining()) {
        payload = readSegment();
      }
      int length = Math.min(payload.remaining(), target.length - at);
      payload.get(target, at, length);
      at += length;
    }
  }

  private ByteBuffer readSegment() throws IOException {
    try {
      SegmentCodec.Header header =
          SEGMENTS.decodeHeader(raw(SEGMENTS.headerLength() + SegmentCodec.CRC24_LENGTH));
      return SEGMENTS
          .decode(header, raw(header.payloadLength + SegmentCodec.CRC32_LENGTH))
          .payload
          .nioBuffer();
    } catch (CrcMismatchException e) {
      throw new IllegalStateException("The proxy reads neither compression nor TLS", e);
    }
  }

  private ByteBuf raw(int length) throws IOException {
    byte[] bytes = new byte[length];
    input.readFully(bytes);
    return Unpooled.wrappedBuffer(bytes);
  }

  private static byte[] inSegments(byte[] bytes) {
    int most = Segment.MAX_PAYLOAD_LENGTH;
    List<Object> parts = new ArrayList<>();
    for (int at = 0; at < bytes.length; at += most) {
      ByteBuf piece = Unpooled.wrappedBuffer(bytes, at, Math.min(most, bytes.length - at));
      SEGMENTS.encode(new Segment<>(piece, bytes.length <= most), parts);
    }
    ByteBuf whole = Unpooled.wrappedBuffer(parts.toArray(ByteBuf[]::new));
    try {
      return ByteBufUtil.getBytes(whole);
    } finally {
      whole.release();
    }
  }
}
