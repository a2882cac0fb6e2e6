package dev.accordjdbc.internal.exec.copy;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** The records of a file, one at a time and each of a bounded size. */
final class CsvRecords implements Closeable {
  /** The parser reads this far ahead, at most. */
  private static final int READ_AHEAD = 1 << 16;

  private static final int FIRST_LINE_SAMPLE = 4096;

  private final CopyOptions options;
  private final long maxChars;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private boolean startsPadded;
  private long charsRead;
  private long recordStart;
  private long line;

  CsvRecords(Path file, CopyOptions options, long maxBytes) throws IOException {
    this.options = options;
    // A blob takes two characters a byte.
    this.maxChars = 2 * Math.min(maxBytes, Integer.MAX_VALUE / 4) + READ_AHEAD;
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    try {
      Charset charset =
          bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : options.encoding();
      BufferedReader text =
          new BufferedReader(new Metered(new InputStreamReader(bytes, charset.newDecoder())));
      long skipped = 0;
      while (skipped < options.skipLines() && text.readLine() != null) {
        skipped++;
        recordStart = charsRead;
      }
      this.startsPadded =
          options.trim() == null && startsPadded(text, options.format().getDelimiterString());
      this.parser = options.format().parse(text);
      this.records = parser.iterator();
    } catch (IOException | RuntimeException e) {
      bytes.close();
      if (e instanceof CharacterCodingException) {
        throw wrongEncoding();
      }
      throw e;
    }
  }

  /** The fields of the next record, with null for NULL; or null at the end. */
  @Nullable List<@Nullable String> next() throws IOException {
    line = options.skipLines() + parser.getCurrentLineNumber() + 1;
    recordStart = charsRead;
    try {
      List<@Nullable String> fields =
          records.hasNext() ? Arrays.asList(records.next().values()) : null;
      if (startsPadded && fields != null && fields.size() > 1) {
        throw Failure.INVALID_DATA.because(
            "A space follows every delimiter. Add TRIM = true to drop such spaces, or TRIM = false to keep them.");
      }
      startsPadded = false;
      return fields;
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        // Decoding runs ahead of parsing, so the line is not known.
        line = 0;
        throw wrongEncoding();
      }
      if (e.getCause() instanceof CSVException) {
        throw Failure.INVALID_DATA.because(
            "A quoted field is not closed, or text follows its closing quote. Write a quote inside a field twice, or set ESCAPE, QUOTE or DELIMITER to what the file uses.",
            e.getCause());
      }
      throw requireNonNull(e.getCause());
    }
  }

  /** Whether the first line reads "a, b, c", where CSV would make the spaces part of the text. */
  private static boolean startsPadded(BufferedReader text, String delimiter) throws IOException {
    char[] start = new char[FIRST_LINE_SAMPLE];
    text.mark(start.length + 1);
    int length = Math.max(0, text.read(start));
    text.reset();
    String line = new String(start, 0, length).lines().findFirst().orElse("");
    return line.contains(delimiter) && !line.replace(delimiter + " ", "").contains(delimiter);
  }

  /** The line on which the last record starts, from 1; 0 if that is not known. */
  long line() {
    return line;
  }

  long charsRead() {
    return charsRead;
  }

  static boolean isBlank(@Nullable String field) {
    return field == null || field.isBlank();
  }

  private DbException wrongEncoding() {
    return Failure.INVALID_DATA.because(
        "The file is not valid "
            + options.encoding()
            + ". Add the ENCODING that it has, such as 'windows-1252'.");
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  /** Keeps a quote that is never closed from drawing the whole file into memory. */
  private final class Metered extends ProxyReader {
    Metered(Reader source) {
      super(source);
    }

    @Override
    protected void afterRead(int count) {
      charsRead += Math.max(0, count);
      if (charsRead - recordStart > maxChars) {
        throw Failure.LIMIT.because(
            "A row is longer than maxTransactionBytes allows. Look for a quote that is not closed, or raise that option.");
      }
    }
  }
}
