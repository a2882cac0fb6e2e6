package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The net write to one row, or to a partition's static values.
 *
 * @param cells the values to set, null to remove one
 * @param copies cells that take their value from a staging row
 */
public record Change(
    Target target,
    Operation operation,
    Map<Column, @Nullable ByteBuffer> cells,
    Map<Column, Copy> copies) {

  /** The CQL statement that makes it. */
  public enum Operation {
    /** Also keeps the row in being when all its cells are NULL. */
    INSERT,
    UPDATE,
    DELETE
  }

  /** A cell of another row. */
  public record Copy(Target row, Column column) {}

  public Change(Target target, Operation operation, Map<Column, @Nullable ByteBuffer> cells) {
    this(target, operation, cells, Map.of());
  }

  /** Whether {@link #write} has a statement to write. */
  boolean isPlainStatement() {
    return operation != Operation.UPDATE || !cells.isEmpty();
  }

  /** Writes the statement for all but the copies, without a closing semicolon. */
  void write(Request request) {
    Table table = target.table();
    StringBuilder cql = request.text();
    switch (operation) {
      case INSERT -> {
        cql.append("INSERT INTO ").append(table.name().toCql()).append('(');
        table.primaryKey().forEach(column -> cql.append(column.toCql()).append(','));
        cells.keySet().forEach(column -> cql.append(column.toCql()).append(','));
        cql.setLength(cql.length() - 1);
        cql.append(")VALUES(?")
            .append(",?".repeat(target.key().size() + cells.size() - 1))
            .append(')');
        request.values().addAll(target.key());
        request.values().addAll(cells.values());
      }
      case UPDATE -> {
        request.update(target, cells.keySet(), column -> "=?");
        request.values().addAll(cells.values());
        request.where(target);
      }
      case DELETE -> {
        cql.append("DELETE FROM ").append(table.name().toCql());
        request.where(target);
      }
    }
  }
}
