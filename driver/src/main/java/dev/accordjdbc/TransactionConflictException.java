package dev.accordjdbc;

import java.sql.SQLTransactionRollbackException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that the transaction relied on has changed (SQLState 40001). Nothing was written, so it
 * is safe to run the transaction again from its first read, as {@link Transactions} does.
 */
public class TransactionConflictException extends SQLTransactionRollbackException {
  private static final long serialVersionUID = 1L;

  private final @Nullable String table;
  private final transient @Nullable Map<String, Object> key;

  /** A conflict on a row of the table, or on no row in particular if the key is empty. */
  public TransactionConflictException(
      String message, @Nullable String table, Map<String, Object> key, @Nullable Throwable cause) {
    super(message, "40001", 0, cause);
    this.table = table;
    this.key = Collections.unmodifiableMap(new LinkedHashMap<>(key));
  }

  /** The table as {@code keyspace.table}, or null if the conflict is not tied to one. */
  public @Nullable String getTable() {
    return table;
  }

  /**
   * The row's primary key, or the first columns of it, by column name in key order. Empty if the
   * conflict is not tied to a row, and after deserialization.
   */
  public Map<String, Object> getKey() {
    return key == null ? Map.of() : key;
  }
}
