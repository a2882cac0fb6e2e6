package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.Failure;
import java.sql.SQLException;

/** The parts of JDBC that the driver does not offer, each with its reason and remedy. */
enum Refusal {
  UPDATABLE_RESULTS("Result sets are read-only. Use UPDATE, INSERT or DELETE with the row's key."),
  NAMED_CURSORS("There are no named cursors. Use UPDATE or DELETE with the row's key."),
  PROCEDURES(
      "Cassandra has no stored procedures, and so no OUT or named procedure parameters."
          + " Set parameters by index and read the result set."),
  REF("Cassandra has no REF type. Store the key of the other row."),
  ROW_ID("Rows have no ROWID. Use the primary key."),
  XML("Cassandra has no XML type. Store the document as text, with setString and getString."),
  SHARDING("A sharding key is not needed: each request is routed by its partition key."),
  UNICODE_STREAM("JDBC has withdrawn Unicode streams. Use a character stream."),
  TYPE_MAP("Custom type maps are not supported. Read a user-defined type as a java.sql.Struct.");

  private final String message;

  Refusal(String message) {
    this.message = message;
  }

  SQLException error() {
    return SqlErrors.of(Failure.NOT_SUPPORTED, message);
  }
}
