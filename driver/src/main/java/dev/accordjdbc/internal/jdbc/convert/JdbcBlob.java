package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.type.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A blob in memory. Changing it changes no row until it is bound to a statement. */
final class JdbcBlob implements Blob {
  private byte @Nullable [] content;
  private int length;

  /** Takes over the array. */
  JdbcBlob(byte[] content) {
    this.content = content;
    length = content.length;
  }

  @Override
  public long length() throws SQLException {
    Guard.get(this::content);
    return length;
  }

  @Override
  public byte[] getBytes(long position, int count) throws SQLException {
    return Guard.get(
        () -> {
          int start = Guard.offset(position, length);
          return Arrays.copyOfRange(content(), start, Guard.end(start, count, length));
        });
  }

  @Override
  public InputStream getBinaryStream() throws SQLException {
    return getBinaryStream(1, length);
  }

  @Override
  public InputStream getBinaryStream(long position, long count) throws SQLException {
    return Guard.get(
        () -> {
          int start = Guard.offset(position, length);
          return new ByteArrayInputStream(
              content(), start, Guard.exactEnd(start, count, length) - start);
        });
  }

  @Override
  public long position(byte[] pattern, long start) throws SQLException {
    // Latin-1 maps bytes to characters one to one.
    String text = new String(getBytes(1, length), StandardCharsets.ISO_8859_1);
    return new JdbcClob(text).position(new String(pattern, StandardCharsets.ISO_8859_1), start);
  }

  @Override
  public long position(Blob pattern, long start) throws SQLException {
    return position(
        Guard.get(() -> Bytes.toArray((ByteBuffer) Inbound.convert(pattern, 0))), start);
  }

  @Override
  public int setBytes(long position, byte[] bytes) throws SQLException {
    return setBytes(position, bytes, 0, bytes.length);
  }

  @Override
  public int setBytes(long position, byte[] bytes, int offset, int count) throws SQLException {
    return Guard.get(() -> put(position, bytes, offset, count));
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    setBytes(position, new byte[0]);
    return new OutputStream() {
      private long next = position;

      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int count) throws IOException {
        Guard.write(() -> next += put(next, bytes, offset, count));
      }
    };
  }

  @Override
  public void truncate(long count) throws SQLException {
    int present = (int) length();
    length = Guard.get(() -> Guard.exactEnd(0, count, present));
  }

  @Override
  public void free() {
    content = null;
  }

  private byte[] content() {
    return Guard.notFreed(content);
  }

  private int put(long position, byte[] bytes, int offset, int count) {
    int start = Guard.offset(position, length);
    Guard.exactEnd(Guard.offset(offset + 1L, bytes.length), count, bytes.length);
    Streams.checkLength((long) start + count);
    if (start + count > content().length) {
      content = Arrays.copyOf(content(), Math.max(start + count, 2 * length));
    }
    System.arraycopy(bytes, offset, content(), start, count);
    length = Math.max(length, start + count);
    return count;
  }
}
