package dev.accordjdbc.internal.jdbc.meta;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.exec.Session;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The cluster's user-defined functions and aggregates. */
public final class FunctionListings {
  private record Routine(
      TableName name, List<String> argumentNames, List<String> argumentTypes, String returnType) {
    /** Tells overloads apart. */
    String signature() {
      return name.name() + "(" + String.join(", ", argumentTypes) + ")";
    }
  }

  private final ClusterCatalog schema;
  private final List<Routine> routines = new ArrayList<>();

  public FunctionListings(Session session, Call call, Scope scope) {
    schema = session.catalog();
    for (String sort : List.of("function", "aggregate")) {
      for (Row row : ServerRows.read(session, call, "SELECT * FROM system_schema." + sort + "s")) {
        TableName name =
            new TableName(
                ServerRows.text(row, "keyspace_name"), ServerRows.text(row, sort + "_name"));
        if (scope.contains(name)) {
          List<String> types = texts(row, "argument_types");
          List<String> names =
              sort.equals("function")
                  ? texts(row, "argument_names")
                  : IntStream.rangeClosed(1, types.size()).mapToObj(i -> "$" + i).toList();
          routines.add(new Routine(name, names, types, ServerRows.text(row, "return_type")));
        }
      }
    }
  }

  private static List<String> texts(Row row, String column) {
    return requireNonNullElse(row.getList(column, String.class), List.of());
  }

  public Listing functions() {
    Listing listing =
        new Listing(
            "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short SPECIFIC_NAME");
    routines.forEach(
        routine -> add(listing, routine).set("FUNCTION_TYPE", DatabaseMetaData.functionNoTable));
    return sorted(listing);
  }

  public Listing columns(NamePattern names) {
    Listing listing =
        new Listing(
            """
            FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int
            TYPE_NAME PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS
            CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME
            """);
    for (Routine routine : routines) {
      // Position 0 is the value that it returns.
      for (int position = 0; position <= routine.argumentTypes().size(); position++) {
        String name = position == 0 ? "" : routine.argumentNames().get(position - 1);
        if (names.matches(name)) {
          TypeFacts type =
              typeOf(
                  routine,
                  position == 0 ? routine.returnType() : routine.argumentTypes().get(position - 1));
          type.describe(add(listing, routine), "TYPE_NAME", "PRECISION", "SCALE")
              .set("COLUMN_NAME", name)
              .set(
                  "COLUMN_TYPE",
                  position == 0
                      ? DatabaseMetaData.functionReturn
                      : DatabaseMetaData.functionColumnIn)
              .set("RADIX", type.radix())
              .set("NULLABLE", DatabaseMetaData.functionNullable)
              .set("CHAR_OCTET_LENGTH", type.octets())
              .set("ORDINAL_POSITION", position)
              .set("IS_NULLABLE", "YES");
        }
      }
    }
    return sorted(listing);
  }

  private TypeFacts typeOf(Routine routine, String cql) {
    return TypeFacts.of(
        CqlTypes.parse(
            cql,
            name ->
                schema.userTypes(routine.name().keyspace()).stream()
                    .filter(type -> type.name().equals(name))
                    .findFirst()
                    .orElse(null)));
  }

  private static Listing.Row add(Listing listing, Routine routine) {
    return listing
        .add()
        .set("FUNCTION_SCHEM", routine.name().keyspace())
        .set("FUNCTION_NAME", routine.name().name())
        .set("SPECIFIC_NAME", routine.signature());
  }

  private static Listing sorted(Listing listing) {
    return listing.sortedBy("FUNCTION_SCHEM", "FUNCTION_NAME", "SPECIFIC_NAME");
  }
}
