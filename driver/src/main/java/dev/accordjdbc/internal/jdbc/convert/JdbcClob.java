package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.DbException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A clob in memory. Changing it changes no row until it is bound to a statement. */
final class JdbcClob implements NClob {
  private @Nullable StringBuilder content;

  JdbcClob(String text) {
    content = new StringBuilder(text);
  }

  @Override
  public long length() throws SQLException {
    return Guard.get(this::content).length();
  }

  @Override
  public String getSubString(long position, int count) throws SQLException {
    return Guard.get(
        () -> {
          int start = Guard.offset(position, content().length());
          return content().substring(start, Guard.end(start, count, content().length()));
        });
  }

  @Override
  public Reader getCharacterStream() throws SQLException {
    return getCharacterStream(1, length());
  }

  @Override
  public Reader getCharacterStream(long position, long count) throws SQLException {
    return Guard.get(
        () -> {
          int start = Guard.offset(position, content().length());
          return new StringReader(
              content().substring(start, Guard.exactEnd(start, count, content().length())));
        });
  }

  @Override
  public InputStream getAsciiStream() throws SQLException {
    return Guard.get(() -> Streams.asciiStream(content().toString()));
  }

  @Override
  public long position(String pattern, long start) throws SQLException {
    long length = length();
    int at =
        start > length
            ? -1
            : Guard.get(() -> content().indexOf(pattern, Guard.offset(start, (int) length)));
    return at < 0 ? -1 : at + 1L;
  }

  @Override
  public long position(Clob pattern, long start) throws SQLException {
    return position(Guard.get(() -> (String) Inbound.convert(pattern, 0)), start);
  }

  @Override
  public int setString(long position, String text) throws SQLException {
    return Guard.get(() -> put(position, text));
  }

  @Override
  public int setString(long position, String text, int offset, int count) throws SQLException {
    return Guard.get(
        () ->
            put(
                position,
                text.substring(
                    offset,
                    Guard.exactEnd(
                        Guard.offset(offset + 1L, text.length()), count, text.length()))));
  }

  @Override
  public OutputStream setAsciiStream(long position) throws SQLException {
    Writer writer = setCharacterStream(position);
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int count) throws IOException {
        try {
          writer.write(Streams.ascii(Arrays.copyOfRange(bytes, offset, offset + count)));
        } catch (DbException e) {
          throw new IOException(e.getMessage(), e);
        }
      }
    };
  }

  @Override
  public Writer setCharacterStream(long position) throws SQLException {
    setString(position, "");
    return new Writer() {
      private long next = position;

      @Override
      public void write(char[] characters, int offset, int count) throws IOException {
        Guard.write(() -> next += put(next, new String(characters, offset, count)));
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  @Override
  public void truncate(long count) throws SQLException {
    StringBuilder text = Guard.get(this::content);
    text.setLength(Guard.get(() -> Guard.exactEnd(0, count, text.length())));
  }

  @Override
  public void free() {
    content = null;
  }

  private StringBuilder content() {
    return Guard.notFreed(content);
  }

  private int put(long position, String text) {
    int start = Guard.offset(position, content().length());
    Streams.checkLength((long) start + text.length());
    content().replace(start, start + text.length(), text);
    return text.length();
  }
}
