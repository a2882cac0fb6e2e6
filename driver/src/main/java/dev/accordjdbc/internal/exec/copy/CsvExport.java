package dev.accordjdbc.internal.exec.copy;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.sql.SqlStatement;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.KeyRequest;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.SqlCommand;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes a query's rows to a file, which appears whole or not at all. */
record CsvExport(Session session, Invocation invocation, CopyOptions options) {
  void run(String select, Path target, Progress progress) throws IOException {
    if (!options.overwrite() && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(target.toString());
    }
    Path draft = target.resolveSibling(".copy-" + UUID.randomUUID() + ".tmp");
    try {
      write(select, draft, progress);
      Files.move(
          draft,
          target,
          options.overwrite()
              ? new CopyOption[] {StandardCopyOption.ATOMIC_MOVE}
              : new CopyOption[0]);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void write(String select, Path file, Progress progress) throws IOException {
    StatementText statement = Lexer.statement(select);
    Command query = new SqlCommand(statement);
    if (query.parameterCount() > 0 || !SqlStatement.parse(statement).isQuery()) {
      throw Failure.NOT_SUPPORTED.because("COPY takes a query without parameters.");
    }
    Result.Rows rows =
        (Result.Rows)
            query.execute(
                session,
                new Invocation(
                    new Object[0],
                    Invocation.Expectation.ROWS,
                    KeyRequest.NONE,
                    invocation.fetchSize(),
                    0,
                    invocation.call()));
    Cells cells = new Cells(options);
    try (RowCursor cursor = rows.cursor();
        Writer text =
            Files.newBufferedWriter(file, options.encoding(), StandardOpenOption.CREATE_NEW);
        CSVPrinter printer = options.format().print(text)) {
      if (Boolean.TRUE.equals(options.header())) {
        printer.printRecord(
            rows.columns().stream()
                .map(column -> cells.format(column.label(), DataType.TEXT))
                .toList());
      }
      @Nullable Object[] row;
      while (progress.rows() < options.maxRows() && (row = cursor.next()) != null) {
        for (int i = 0; i < rows.columns().size(); i++) {
          Object value = row[i];
          printer.print(value == null ? null : cells.format(value, rows.columns().get(i).type()));
        }
        printer.println();
        progress.advance();
      }
    }
  }
}
