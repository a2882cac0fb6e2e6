package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A conditional write whose condition did not hold.
 *
 * @param write null for a batch with several conditions, of which the server names none
 * @param current what the row holds in the columns that were tested; empty if there is no row
 */
public record Unapplied(
    @Nullable CqlWrite write, Table table, Map<Column, @Nullable Object> current) {
  /** The error for a caller who asked for a count. */
  public DbException toError(Inputs inputs) {
    if (write == null) {
      return RowConflict.unapplied(table, List.of(), "a condition of the batch does not hold");
    }
    Keys keys = Keys.of(table, write);
    List<Object> key =
        keys.isKnown() ? keys.evaluate(inputs).stream().findFirst().orElse(List.of()) : List.of();
    if (write.existence() == CqlWrite.Existence.ABSENT) {
      return Failure.DUPLICATE_KEY.because(
          "IF NOT EXISTS was not applied: "
              + table
              + " already has a row"
              + (key.isEmpty() ? "." : " with key " + key + "."));
    }
    Condition failed = failedEquality(write, inputs);
    if (failed == null) {
      String what = current.isEmpty() ? "the row does not exist" : "its IF clause does not hold";
      return RowConflict.unapplied(table, key, what);
    }
    return RowConflict.stale(
        table, key, failed.expected(inputs), current.get(failed.part().column()));
  }

  private @Nullable Condition failedEquality(CqlWrite write, Inputs inputs) {
    @Nullable Object[] row = table.emptyRow();
    current.forEach((column, value) -> row[column.index()] = value);
    return write.conditions().stream()
        .filter(
            relation ->
                relation.operator().equals("=")
                    && relation.target().isWhole()
                    && relation.isKnown())
        .map(relation -> Condition.of(table, relation))
        .filter(condition -> !condition.holds(row, inputs))
        .findFirst()
        .orElse(null);
  }
}
