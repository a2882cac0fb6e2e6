package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.jdbc.JdbcResultSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JDBC array of a list, set or vector. It holds no resources, so freeing it does nothing. */
interface ElementArray extends java.sql.Array, OwnValue {
  DataType elementType();

  @Override
  Collection<?> value();

  @Override
  default String getBaseTypeName() {
    return JdbcTypes.name(elementType(), ColumnRules.NONE);
  }

  @Override
  default int getBaseType() {
    return JdbcTypes.code(elementType(), ColumnRules.NONE);
  }

  @Override
  default Object getArray() throws SQLException {
    return getArray(1, value().size());
  }

  @Override
  default Object getArray(Map<String, Class<?>> map) throws SQLException {
    return getArray(1, value().size(), map);
  }

  @Override
  default Object getArray(long index, int count) throws SQLException {
    return getArray(index, count, Map.of());
  }

  @Override
  default Object getArray(long index, int count, Map<String, Class<?>> map) throws SQLException {
    return Guard.get(
        () ->
            Outbound.array(
                slice(index, count, map),
                elementType(),
                JdbcTypes.standardClass(elementType()),
                null));
  }

  @Override
  default ResultSet getResultSet() throws SQLException {
    return getResultSet(1, value().size());
  }

  @Override
  default ResultSet getResultSet(Map<String, Class<?>> map) throws SQLException {
    return getResultSet(1, value().size(), map);
  }

  @Override
  default ResultSet getResultSet(long index, int count) throws SQLException {
    return getResultSet(index, count, Map.of());
  }

  @Override
  default ResultSet getResultSet(long index, int count, Map<String, Class<?>> map)
      throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Object element : Guard.get(() -> slice(index, count, map))) {
      rows.add(new Object[] {(int) index + rows.size(), element});
    }
    return JdbcResultSet.detached(
        List.of(
            ResultColumn.computed("INDEX", DataType.INT),
            ResultColumn.computed("VALUE", elementType())),
        rows);
  }

  @Override
  default void free() {}

  private List<?> slice(long index, int count, Map<String, Class<?>> map) {
    Guard.noTypeMap(map);
    int start = Guard.offset(index, value().size());
    return new ArrayList<>(value()).subList(start, Guard.end(start, count, value().size()));
  }
}
