package dev.accordjdbc.internal.dialect.data;

/** The transaction's view: the server's rows with its own pending writes applied. */
public interface RowReader {
  RowCursor read(TableRead read);
}
