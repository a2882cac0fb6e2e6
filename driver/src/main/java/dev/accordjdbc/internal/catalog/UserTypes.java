package dev.accordjdbc.internal.catalog;

import static dev.accordjdbc.internal.catalog.SchemaQueries.text;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The user-defined types of one keyspace, from its rows of system_schema.types. */
final class UserTypes {
  static final String QUERY =
      "SELECT type_name, field_names, field_types FROM system_schema.types WHERE keyspace_name = ?";

  private final String keyspace;
  private final Map<String, Row> rows = new TreeMap<>();
  private final Map<String, DataType> resolved = new HashMap<>();

  UserTypes(String keyspace, List<Row> rows) {
    this.keyspace = keyspace;
    rows.forEach(row -> this.rows.put(text(row, "type_name"), row));
  }

  DataType parse(String cqlType) {
    return CqlTypes.parse(cqlType, this::named);
  }

  List<DataType> all() {
    return rows.keySet().stream().map(this::named).toList();
  }

  private DataType named(String name) {
    DataType type = resolved.get(name);
    if (type == null) {
      Row row = rows.get(name);
      if (row == null) {
        throw Failure.UNAVAILABLE.because(
            "The type "
                + keyspace
                + "."
                + name
                + " was not found. If the schema is being changed, try again.");
      }
      List<String> fieldTypes = requireNonNull(row.getList("field_types", String.class));
      type =
          DataType.userDefined(
              keyspace,
              name,
              requireNonNull(row.getList("field_names", String.class)),
              fieldTypes.stream().map(this::parse).toList());
      resolved.put(name, type);
    }
    return type;
  }
}
