package dev.accordjdbc.internal.dialect;

import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A conflict or stale version, with the row that it was found on. */
public final class RowConflict extends DbException {
  private static final long serialVersionUID = 1L;

  private final String table;
  private final transient Map<String, Object> key;
  private final transient @Nullable Object expectedVersion;
  private final transient @Nullable Object actualVersion;

  private RowConflict(
      Failure failure,
      String message,
      Table table,
      List<Object> key,
      @Nullable Object expectedVersion,
      @Nullable Object actualVersion) {
    super(failure, message, null);
    this.table = table.name().toString();
    Map<String, Object> named = new LinkedHashMap<>();
    for (int i = 0; i < key.size(); i++) {
      named.put(table.primaryKey().get(i).name(), key.get(i));
    }
    this.key = Collections.unmodifiableMap(named);
    this.expectedVersion = expectedVersion;
    this.actualVersion = actualVersion;
  }

  /** Something relied on has changed. The key is a whole primary key or its first columns. */
  public static RowConflict changed(Table table, List<Object> key, String what) {
    String where = key.isEmpty() ? "" : " at key " + key;
    return new RowConflict(
        Failure.CONFLICT,
        "Conflict in "
            + table.name()
            + where
            + ": "
            + what
            + ". Nothing was written; run the transaction again.",
        table,
        key,
        null,
        null);
  }

  /** A version check failed. The actual version is null when the row is gone or holds none. */
  public static RowConflict stale(
      Table table, List<Object> key, @Nullable Object expected, @Nullable Object actual) {
    return new RowConflict(
        Failure.STALE_VERSION,
        "Stale version in "
            + table.name()
            + " at key "
            + key
            + ": expected "
            + expected
            + " but found "
            + (actual == null ? "none" : actual)
            + ". Read the row again and repeat the change.",
        table,
        key,
        expected,
        actual);
  }

  /** A CQL condition failed that compares no version. */
  public static RowConflict unapplied(Table table, List<Object> key, String why) {
    return new RowConflict(
        Failure.STALE_VERSION,
        "The write to "
            + table.name()
            + (key.isEmpty() ? "" : " at key " + key)
            + " was not applied: "
            + why
            + ". Read the row again and repeat the change.",
        table,
        key,
        null,
        null);
  }

  public String table() {
    return table;
  }

  /** Key values by column name, in key order. */
  public Map<String, Object> key() {
    return key;
  }

  public @Nullable Object expectedVersion() {
    return expectedVersion;
  }

  public @Nullable Object actualVersion() {
    return actualVersion;
  }
}
