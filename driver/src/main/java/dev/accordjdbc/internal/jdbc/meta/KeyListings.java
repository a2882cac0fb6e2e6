package dev.accordjdbc.internal.jdbc.meta;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.sql.DatabaseMetaData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Primary keys, foreign keys and indexes. */
public final class KeyListings {
  /** The layout of both getBestRowIdentifier and getVersionColumns. */
  static final String ROW_COLUMNS =
      """
      SCOPE:short COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int
      DECIMAL_DIGITS:short PSEUDO_COLUMN:short
      """;

  private KeyListings() {}

  public static Listing primaryKeys(ClusterCatalog schema, Scope scope) {
    Listing listing =
        new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:short PK_NAME");
    for (Table table : scope.tables(schema)) {
      List<String> key = keyNames(table);
      for (int i = 0; i < key.size(); i++) {
        listing
            .add(table.name())
            .set("COLUMN_NAME", key.get(i))
            .set("KEY_SEQ", i + 1)
            .set("PK_NAME", primaryKeyName(schema, table));
      }
    }
    return listing.sortedBy("TABLE_SCHEM", "TABLE_NAME", "COLUMN_NAME");
  }

  /** Empty for a table that declared none, whose key is hidden. */
  private static List<Column> declaredKey(Table table) {
    return table.primaryKey().stream().filter(column -> !column.rules().hidden()).toList();
  }

  private static List<String> keyNames(Table table) {
    return declaredKey(table).stream().map(Column::name).toList();
  }

  private static String primaryKeyName(ClusterCatalog schema, Table table) {
    return Constraints.primaryKeyName(
        table.name(), TableListings.recordOf(schema, table).primaryKeyName());
  }

  /** The primary key, which holds no nulls and serves in every scope. */
  public static Listing bestRowIdentifier(ClusterCatalog schema, Scope scope) {
    Listing listing = new Listing(ROW_COLUMNS);
    for (Table table : scope.tables(schema)) {
      for (Column column : declaredKey(table)) {
        new TypeFacts(column.type(), column.rules())
            .describe(listing.add(), "TYPE_NAME", "COLUMN_SIZE", "DECIMAL_DIGITS")
            .set("SCOPE", DatabaseMetaData.bestRowSession)
            .set("COLUMN_NAME", column.name())
            .set("PSEUDO_COLUMN", DatabaseMetaData.bestRowNotPseudo);
      }
    }
    return listing;
  }

  public static Listing importedKeys(ClusterCatalog schema, Scope children) {
    return foreignKeys(schema, declaredBy(schema, children))
        .sortedBy("PKTABLE_SCHEM", "PKTABLE_NAME", "KEY_SEQ");
  }

  public static Listing exportedKeys(ClusterCatalog schema, Scope parents) {
    return foreignKeys(
            schema,
            parents.tables(schema).stream()
                .flatMap(parent -> schema.referencing(parent.name()).stream()))
        .sortedBy("FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ");
  }

  public static Listing crossReference(ClusterCatalog schema, Scope parents, Scope children) {
    return foreignKeys(
            schema,
            declaredBy(schema, children)
                .filter(reference -> parents.contains(reference.key().parent())))
        .sortedBy("FKTABLE_SCHEM", "FKTABLE_NAME", "KEY_SEQ");
  }

  private static Stream<ClusterCatalog.Reference> declaredBy(
      ClusterCatalog schema, Scope children) {
    return children.tables(schema).stream()
        .flatMap(
            child ->
                constraints(child, Constraint.ForeignKey.class)
                    .map(key -> new ClusterCatalog.Reference(child, key)));
  }

  private static <T extends Constraint> Stream<T> constraints(Table table, Class<T> sort) {
    return table.definition().constraints().stream().filter(sort::isInstance).map(sort::cast);
  }

  private static Listing foreignKeys(
      ClusterCatalog schema, Stream<ClusterCatalog.Reference> references) {
    Listing listing =
        new Listing(
            """
            PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
            FKCOLUMN_NAME KEY_SEQ:short UPDATE_RULE:short DELETE_RULE:short FK_NAME PK_NAME
            DEFERRABILITY:short
            """);
    for (ClusterCatalog.Reference reference : references.toList()) {
      Constraint.ForeignKey key = reference.key();
      String parentKey = referencedKeyName(schema, key);
      for (int i = 0; i < key.columns().size(); i++) {
        listing
            .add()
            .set("PKTABLE_SCHEM", key.parent().keyspace())
            .set("PKTABLE_NAME", key.parent().name())
            .set("PKCOLUMN_NAME", key.parentColumns().get(i))
            .set("FKTABLE_SCHEM", reference.child().name().keyspace())
            .set("FKTABLE_NAME", reference.child().name().name())
            .set("FKCOLUMN_NAME", key.columns().get(i))
            .set("KEY_SEQ", i + 1)
            .set("UPDATE_RULE", rule(key.onUpdate()))
            .set("DELETE_RULE", rule(key.onDelete()))
            .set("FK_NAME", key.name())
            .set("PK_NAME", parentKey)
            .set("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable);
      }
    }
    return listing.sortedBy("FK_NAME");
  }

  private static @Nullable String referencedKeyName(
      ClusterCatalog schema, Constraint.ForeignKey key) {
    Table parent = schema.find(key.parent());
    if (parent == null) {
      return null;
    }
    Set<String> columns = Set.copyOf(key.parentColumns());
    return columns.equals(Set.copyOf(keyNames(parent)))
        ? primaryKeyName(schema, parent)
        : constraints(parent, Constraint.Unique.class)
            .filter(unique -> columns.equals(Set.copyOf(unique.columns())))
            .map(Constraint::name)
            .findFirst()
            .orElse(null);
  }

  private static int rule(Constraint.Action action) {
    return switch (action) {
      case NO_ACTION -> DatabaseMetaData.importedKeyNoAction;
      case RESTRICT -> DatabaseMetaData.importedKeyRestrict;
      case CASCADE -> DatabaseMetaData.importedKeyCascade;
      case SET_NULL -> DatabaseMetaData.importedKeySetNull;
      case SET_DEFAULT -> DatabaseMetaData.importedKeySetDefault;
    };
  }

  /**
   * The primary key, the unique constraints and, unless only unique ones are wanted, the indexes.
   */
  public static Listing indexes(ClusterCatalog schema, Scope scope, boolean uniqueOnly) {
    Listing listing =
        new Listing(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:short
            ORDINAL_POSITION:short COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long FILTER_CONDITION
            """);
    for (Table table : scope.tables(schema)) {
      List<Column> key = declaredKey(table);
      for (int i = 0; i < key.size(); i++) {
        Column column = key.get(i);
        // Partitions are spread by hash; only the rows within one have an order.
        String order =
            column.role() != Column.Role.CLUSTERING ? null : column.descending() ? "D" : "A";
        indexColumn(listing, table, primaryKeyName(schema, table), i, column.name())
            .set("NON_UNIQUE", false)
            .set("TYPE", DatabaseMetaData.tableIndexClustered)
            .set("ASC_OR_DESC", order);
      }
      constraints(table, Constraint.Unique.class)
          .forEach(unique -> index(listing, table, unique.name(), unique.columns(), true));
      if (!uniqueOnly) {
        secondaryIndexes(schema, table)
            .forEach((name, columns) -> index(listing, table, name, columns, false));
      }
    }
    return listing.sortedBy("NON_UNIQUE", "TYPE", "INDEX_NAME", "ORDINAL_POSITION");
  }

  private static Map<String, List<String>> secondaryIndexes(ClusterCatalog schema, Table table) {
    Map<String, List<String>> indexes = new HashMap<>();
    for (Index index : table.definition().indexes()) {
      if (!ClusterCatalog.isDriverName(index.name())) {
        indexes.put(index.name(), List.of(index.target()));
      }
    }
    TableListings.recordOf(schema, table)
        .indexes()
        .forEach(index -> indexes.put(index.name(), index.columns()));
    return indexes;
  }

  private static void index(
      Listing listing, Table table, String name, List<String> columns, boolean unique) {
    for (int i = 0; i < columns.size(); i++) {
      indexColumn(listing, table, name, i, columns.get(i))
          .set("NON_UNIQUE", !unique)
          .set("TYPE", DatabaseMetaData.tableIndexOther);
    }
  }

  private static Listing.Row indexColumn(
      Listing listing, Table table, String index, int place, String column) {
    return listing
        .add(table.name())
        .set("INDEX_NAME", index)
        .set("ORDINAL_POSITION", place + 1)
        .set("COLUMN_NAME", column);
  }
}
