package dev.accordjdbc.internal.exec.copy;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file's rows as values for a table's columns. Each error names the file and the line. */
final class CsvRows implements Closeable {
  private final String name;
  private final CopyOptions options;
  private final CsvRecords records;
  private final Cells cells;

  /** The column for each field of a record, or null to leave the field out. */
  private List<@Nullable Column> fields;

  private List<Column> columns;
  private final boolean listed;
  private boolean started;
  private long seen;

  /** The columns are those that the statement lists, or else all of the table's. */
  CsvRows(
      String name, CsvRecords records, CopyOptions options, List<Column> columns, boolean listed) {
    this.name = name;
    this.records = records;
    this.options = options;
    this.cells = new Cells(options);
    this.listed = listed;
    this.columns = columns;
    this.fields = new ArrayList<>(columns);
  }

  /** The columns that rows have values for; known once {@link #next} has been called. */
  List<Column> columns() {
    return columns;
  }

  long line() {
    return records.line();
  }

  long charsRead() {
    return records.charsRead();
  }

  /** The next row's values, or null after the last. */
  @Nullable Object @Nullable [] next() throws IOException {
    try {
      while (seen - options.skipRows() < options.maxRows()) {
        List<@Nullable String> record = records.next();
        if (record == null) {
          break;
        }
        if (!isFiller(record) && !isHeader(record) && ++seen > options.skipRows()) {
          return values(record);
        }
      }
      return null;
    } catch (DbException e) {
      throw e.failure().because(place(name, records.line()) + e.getMessage(), e.getCause());
    }
  }

  static String place(String file, long line) {
    return file + (line > 0 ? ", line " + line : "") + ": ";
  }

  /** An empty row is data only where a row of NULLs could have been exported. */
  private boolean isFiller(List<@Nullable String> record) {
    if (!record.stream().allMatch(CsvRecords::isBlank)) {
      return false;
    }
    boolean awaitingHeader = !started && Boolean.TRUE.equals(options.header());
    if (awaitingHeader || record.size() != fields.size()) {
      return true;
    }
    return record.stream().allMatch(Objects::isNull)
        && columns.stream().anyMatch(column -> column.isKey() || column.rules().notNull());
  }

  private boolean isHeader(List<@Nullable String> record) {
    if (started) {
      return false;
    }
    started = true;
    if (options.header() == null && Header.looksLikeOne(record, columns)) {
      throw Failure.INVALID_DATA.because(
          "The first row looks like a header. Add WITH HEADER = true, or HEADER = false if it is data.");
    }
    boolean header = Boolean.TRUE.equals(options.header());
    if (header && !listed) {
      fields = Header.byName(record, columns, options);
    } else {
      if (header) {
        Header.checkOrder(record, columns);
      }
      fields.replaceAll(
          column ->
              column != null && options.skipColumns().contains(Header.fold(column.name()))
                  ? null
                  : column);
    }
    columns = fields.stream().filter(Objects::nonNull).toList();
    if (columns.isEmpty()) {
      throw Failure.INVALID_DATA.because("SKIPCOLS leaves no column to fill.");
    }
    return header;
  }

  private @Nullable Object[] values(List<@Nullable String> record) {
    if (record.size() < fields.size()
        || !record.subList(fields.size(), record.size()).stream().allMatch(CsvRecords::isBlank)) {
      String remedy =
          record.size() > fields.size()
              ? "Quote a field that holds the delimiter."
              : requireNonNullElse(
                  Header.delimiterHint(record),
                  "SKIPLINES skips a title, and MAXROWS stops before a footer.");
      throw Failure.INVALID_DATA.because(
          "Expected "
              + fields.size()
              + " fields ("
              + Header.list(columns)
              + ") but found "
              + record.size()
              + ". "
              + remedy);
    }
    @Nullable Object[] values = new Object[columns.size()];
    int next = 0;
    for (int i = 0; i < fields.size(); i++) {
      Column column = fields.get(i);
      if (column != null) {
        values[next++] = cells.parse(record.get(i), column);
      }
    }
    return values;
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
