package dev.accordjdbc.internal.dialect;

import org.jspecify.annotations.Nullable;

/** Every kind of failure with its SQLState. The JDBC shell picks the exception class from it. */
public enum Failure {
  UNBOUND_PARAMETER("07001"),
  WRONG_RESULT_KIND("07005"),
  INVALID_INDEX("07009"),
  CANNOT_CONNECT("08001"),
  CONNECTION_CLOSED("08003"),
  COMMIT_UNKNOWN("08007"),
  CARDINALITY("21000"),
  INVALID_DATA("22000"),
  STRING_TOO_LONG("22001"),
  OUT_OF_RANGE("22003"),
  INVALID_DATETIME("22007"),
  DATETIME_OVERFLOW("22008"),
  DIVISION_BY_ZERO("22012"),
  INVALID_CAST("22018"),
  INVALID_CHARACTER("22021"),
  INVALID_ARGUMENT("22023"),
  NOT_NULL("23502"),
  FOREIGN_KEY("23503"),
  DUPLICATE_KEY("23505"),
  CHECK("23514"),
  CURSOR_STATE("24000"),
  TRANSACTION_STATE("25000"),
  READ_ONLY("25006"),
  AUTHENTICATION("28000"),
  /** Something else in the schema needs what was to be dropped or changed. */
  DEPENDED_ON("2BP01"),
  INVALID_SAVEPOINT("3B001"),
  CONFLICT("40001"),
  STALE_VERSION("40001"),
  /** Not supported, or not atomic here. Never 0A000, on which pools evict the connection. */
  NOT_SUPPORTED("42000"),
  PERMISSION("42501"),
  SYNTAX("42601"),
  /** An index, constraint or keyspace that does not exist. */
  UNKNOWN_OBJECT("42704"),
  TYPE_MISMATCH("42804"),
  UNKNOWN_FUNCTION("42883"),
  GENERATED_ALWAYS("428C9"),
  ALREADY_EXISTS("42S01"),
  UNKNOWN_TABLE("42S02"),
  UNKNOWN_COLUMN("42S22"),
  LIMIT("54000"),
  /** The cluster could not answer now, and nothing was written. Pools would evict on 57P03. */
  UNAVAILABLE("53000"),
  CANCELLED("57014"),
  SERVER_ERROR("58000"),
  FILE("58030"),
  OBJECT_CLOSED("HY010"),
  TIMEOUT("HYT00");

  private final String sqlState;

  Failure(String sqlState) {
    this.sqlState = sqlState;
  }

  public String sqlState() {
    return sqlState;
  }

  /** A failure of this kind. The message names the cause and, where there is one, the remedy. */
  public DbException because(String message) {
    return new DbException(this, message, null);
  }

  public DbException because(String message, @Nullable Throwable cause) {
    return new DbException(this, message, cause);
  }
}
