package dev.accordjdbc.internal.exec.copy;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.PartlyApplied;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.SqlCommand;
import dev.accordjdbc.internal.options.Option;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inserts a file's rows in batches, after reading it through once to find what is wrong with it.
 */
final class CsvImport {
  private static final int ROWS_PER_BATCH = 1000;
  private static final int CHARS_PER_BATCH = 1 << 20;

  private final Session session;
  private final Call call;
  private final Table table;
  private final CopyOptions options;
  private final String name;

  /** The lines of the rows that are read but not yet written. */
  private final Deque<Long> lines = new ArrayDeque<>();

  CsvImport(Session session, Call call, Table table, CopyOptions options, String name) {
    this.session = session;
    this.call = call;
    this.table = table;
    this.options = options;
    this.name = name;
  }

  void run(Path file, List<Column> columns, boolean listed, Progress progress) throws IOException {
    session.checkWritable();
    try (CsvRows rows = open(file, columns, listed)) {
      while (rows.next() != null) {
        call.checkAlive();
      }
    }
    session.asOneStatement(
        () -> {
          try (CsvRows rows = open(file, columns, listed)) {
            insert(rows, progress);
          } catch (IOException e) {
            throw stopped(CopyFolder.failure(name, e), progress);
          } catch (DbException e) {
            throw stopped(e, progress);
          }
        });
  }

  private DbException stopped(DbException e, Progress progress) {
    long kept = session.autoCommit() ? progress.rows() : 0;
    String place = lines.isEmpty() ? "" : CsvRows.place(name, lines.element());
    String remedy =
        e.failure() == Failure.DUPLICATE_KEY && !options.overwrite()
            ? " OVERWRITE = true replaces rows that have the same key."
            : "";
    Failure failure = kept == 0 ? e.failure() : PartlyApplied.failure(e);
    return failure.because(place + e.getMessage() + remedy + resumption(kept), e.getCause());
  }

  private CsvRows open(Path file, List<Column> columns, boolean listed) throws IOException {
    return new CsvRows(
        name,
        new CsvRecords(file, options, session.settings().get(Option.MAX_TRANSACTION_BYTES)),
        options,
        columns,
        listed);
  }

  private void insert(CsvRows rows, Progress progress) throws IOException {
    @Nullable Object[] values = rows.next();
    Command insert = statement(rows.columns());
    while (values != null) {
      List<Invocation> batch = new ArrayList<>();
      long start = rows.charsRead();
      while (values != null
          && batch.size() < ROWS_PER_BATCH
          && rows.charsRead() - start < CHARS_PER_BATCH) {
        batch.add(Invocation.of(Invocation.Expectation.COUNT, call, values));
        lines.add(rows.line());
        values = rows.next();
      }
      insert.executeBatch(
          session,
          batch,
          count -> {
            lines.remove();
            progress.advance();
          });
    }
  }

  private Command statement(List<Column> columns) {
    return new SqlCommand(
        Lexer.statement(
            "%s INTO %s (%s) VALUES (%s)"
                .formatted(
                    options.overwrite() ? "UPSERT" : "INSERT",
                    table.name().toCql(),
                    columns.stream().map(Column::toCql).collect(joining(", ")),
                    String.join(", ", Collections.nCopies(columns.size(), "?")))));
  }

  private String resumption(long imported) {
    return imported == 0
        ? ""
        : " The "
            + imported
            + " rows before it are imported; SKIPROWS = "
            + (options.skipRows() + imported)
            + " goes on from there.";
  }
}
