package dev.accordjdbc.internal.jdbc.meta;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A metadata result that is being filled. */
public final class Listing {
  private final List<ResultColumn> columns = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  /**
   * @param layout column names between spaces; each is text unless it ends in :short, :int, :long
   *     or :boolean
   */
  Listing(String layout) {
    for (String declared : layout.strip().split("\\s+", -1)) {
      String[] parts = declared.split(":", -1);
      positions.put(parts[0], columns.size());
      columns.add(
          ResultColumn.computed(parts[0], parts.length == 1 ? DataType.TEXT : type(parts[1])));
    }
  }

  private static DataType type(String word) {
    return switch (word) {
      case "short" -> DataType.SMALLINT;
      case "int" -> DataType.INT;
      case "long" -> DataType.BIGINT;
      case "boolean" -> DataType.BOOLEAN;
      default -> throw new IllegalArgumentException(word);
    };
  }

  /** A row of the listing, whose columns are null until they are set. */
  final class Row {
    private final @Nullable Object[] values = new Object[columns.size()];

    Row set(String column, @Nullable Object value) {
      int position = position(column);
      values[position] =
          value == null ? null : Conversions.assign(value, columns.get(position).type());
      return this;
    }
  }

  Row add() {
    Row row = new Row();
    rows.add(row.values);
    return row;
  }

  /** A row about a table, under the column names that most listings use. */
  Row add(TableName table) {
    return add().set("TABLE_SCHEM", table.keyspace()).set("TABLE_NAME", table.name());
  }

  Listing sortedBy(String... names) {
    // The sort is stable, so sorting by the last column first gives the whole order.
    for (int i = names.length - 1; i >= 0; i--) {
      int position = position(names[i]);
      rows.sort(Comparator.comparing(row -> row[position], Comparator.nullsFirst(Values::compare)));
    }
    return this;
  }

  private int position(String column) {
    return requireNonNull(positions.get(column), column);
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  public List<@Nullable Object[]> rows() {
    return rows;
  }
}
