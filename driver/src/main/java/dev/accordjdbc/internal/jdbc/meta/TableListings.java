package dev.accordjdbc.internal.jdbc.meta;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.sql.DatabaseMetaData;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keyspaces, tables and columns. */
public final class TableListings {
  /** Listed only when asked for by name, so that no tool shows or drops them unasked. */
  private static final String INTERNAL = "INTERNAL TABLE";

  private TableListings() {}

  public static Listing schemas(ClusterCatalog schema, Scope scope) {
    Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
    scope.keyspaces(schema).forEach(keyspace -> listing.add().set("TABLE_SCHEM", keyspace));
    return listing;
  }

  public static Listing tableTypes() {
    Listing listing = new Listing("TABLE_TYPE");
    Stream.of("MATERIALIZED VIEW", "SEQUENCE", "SYSTEM TABLE", "TABLE", "VIEW")
        .forEach(type -> listing.add().set("TABLE_TYPE", type));
    return listing;
  }

  public static Listing tables(ClusterCatalog schema, Scope scope, String @Nullable [] types) {
    Listing listing =
        new Listing(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
            SELF_REFERENCING_COL_NAME REF_GENERATION
            """);
    for (Table table : scope.everything(schema)) {
      String type = typeOf(table);
      if (types == null
          ? !type.equals(INTERNAL)
          : Stream.of(types).anyMatch(type::equalsIgnoreCase)) {
        String remarks = table.definition().remarks();
        listing
            .add(table.name())
            .set("TABLE_TYPE", type)
            .set("REMARKS", remarks.isEmpty() ? null : remarks);
      }
    }
    return listing.sortedBy("TABLE_TYPE", "TABLE_SCHEM", "TABLE_NAME");
  }

  private static String typeOf(Table table) {
    return switch (table.definition().sort()) {
      case TABLE ->
          ClusterCatalog.SYSTEM_KEYSPACES.contains(table.name().keyspace())
              ? "SYSTEM TABLE"
              : "TABLE";
      case VIRTUAL -> "SYSTEM TABLE";
      case MATERIALIZED_VIEW -> "MATERIALIZED VIEW";
      case VIEW -> "VIEW";
      case SEQUENCE -> "SEQUENCE";
      case INTERNAL -> INTERNAL;
    };
  }

  /** A table that is dropped while it is being listed must not fail the listing of the others. */
  static SqlRecord recordOf(ClusterCatalog schema, Table table) {
    try {
      return schema.record(table.name());
    } catch (DbException e) {
      if (e.failure() != Failure.UNKNOWN_TABLE) {
        throw e;
      }
      return SqlRecord.plain("");
    }
  }

  public static Listing columns(ClusterCatalog schema, Scope scope, NamePattern names) {
    Listing listing =
        new Listing(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int
            BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF
            SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int
            IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short
            IS_AUTOINCREMENT IS_GENERATEDCOLUMN
            """);
    for (Table table : scope.tables(schema)) {
      Map<String, @Nullable String> remarks = new HashMap<>();
      recordOf(schema, table)
          .columns()
          .forEach(column -> remarks.put(column.name(), column.remarks()));
      int position = 0;
      for (Column column : table.visibleColumns()) {
        position++;
        if (names.matches(column.name())) {
          describe(listing.add(table.name()), column)
              .set("REMARKS", remarks.get(column.name()))
              .set("ORDINAL_POSITION", position);
        }
      }
    }
    return listing;
  }

  private static Listing.Row describe(Listing.Row row, Column column) {
    TypeFacts type = new TypeFacts(column.type(), column.rules());
    boolean nullable = !column.isKey() && !column.rules().notNull();
    return type.describe(row, "TYPE_NAME", "COLUMN_SIZE", "DECIMAL_DIGITS")
        .set("COLUMN_NAME", column.name())
        .set("NUM_PREC_RADIX", type.radix())
        .set(
            "NULLABLE", nullable ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls)
        .set("COLUMN_DEF", column.rules().defaultSql())
        .set("CHAR_OCTET_LENGTH", type.octets())
        .set("IS_NULLABLE", nullable ? "YES" : "NO")
        .set("IS_AUTOINCREMENT", column.rules().identity() != null ? "YES" : "NO")
        .set("IS_GENERATEDCOLUMN", "NO");
  }
}
