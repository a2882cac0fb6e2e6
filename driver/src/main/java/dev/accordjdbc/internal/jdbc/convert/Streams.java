package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/** Reads an application's streams to the end or to a stated length. */
final class Streams {
  /** The most bytes or characters in one value, which is more than Cassandra takes by default. */
  static final int MAX_LENGTH = 64 << 20;

  private Streams() {}

  static byte[] read(InputStream stream, long length) {
    try {
      byte[] bytes = stream.readNBytes(wanted(length));
      checkRead(bytes.length, length);
      return bytes;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  static String read(Reader reader, long length) {
    int wanted = wanted(length);
    StringBuilder text = new StringBuilder();
    char[] chunk = new char[Math.min(wanted, 8192)];
    try {
      for (int n;
          text.length() < wanted
              && (n = reader.read(chunk, 0, Math.min(chunk.length, wanted - text.length())))
                  >= 0; ) {
        text.append(chunk, 0, n);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    checkRead(text.length(), length);
    return text.toString();
  }

  /** The text of ASCII bytes. Any other byte is an error. */
  static String ascii(byte[] bytes) {
    return checkAscii(new String(bytes, StandardCharsets.ISO_8859_1));
  }

  static InputStream asciiStream(String text) {
    return new ByteArrayInputStream(checkAscii(text).getBytes(StandardCharsets.US_ASCII));
  }

  static void checkLength(long length) {
    if (length > MAX_LENGTH) {
      throw Failure.LIMIT.because(
          "A stream or LOB may have at most " + MAX_LENGTH + " bytes or characters.");
    }
  }

  private static String checkAscii(String text) {
    if (text.chars().anyMatch(c -> c >= 0x80)) {
      throw Failure.INVALID_CHARACTER.because("The text is not all ASCII. Use a character stream.");
    }
    return text;
  }

  private static int wanted(long length) {
    checkLength(length);
    return length < 0 ? MAX_LENGTH + 1 : (int) length;
  }

  private static void checkRead(int read, long length) {
    checkLength(read);
    if (read < length) {
      throw Failure.INVALID_DATA.because(
          "The stream ended after " + read + " of the stated " + length + " bytes or characters.");
    }
  }

  private static DbException unreadable(IOException e) {
    return Failure.FILE.because("Cannot read the stream: " + e.getMessage(), e);
  }
}
