package dev.accordjdbc.internal.jdbc.meta;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Built-in and user-defined types. */
public final class TypeListings {
  /** Within one JDBC type, the closest match comes first. */
  private static final List<String> DECLARABLE =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "counter",
          "decimal",
          "numeric",
          "varint",
          "float",
          "double",
          "char",
          "varchar",
          "text",
          "ascii",
          "clob",
          "binary",
          "varbinary",
          "blob",
          "date",
          "time",
          "timestamp",
          "timestamp with time zone",
          "uuid",
          "timeuuid",
          "duration",
          "inet");

  private static final Set<String> SIZED = Set.of("char", "varchar", "binary", "varbinary");

  private TypeListings() {}

  public static Listing builtIn() {
    Listing listing =
        new Listing(
            """
            TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS
            NULLABLE:short CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean
            FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short
            MAXIMUM_SCALE:short SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int
            """);
    for (String name : DECLARABLE) {
      SqlType declared = SqlType.parse(name, none -> null);
      add(listing, name, new TypeFacts(declared.type(), declared.rules()));
    }
    for (Kind kind : List.of(Kind.LIST, Kind.SET, Kind.VECTOR, Kind.MAP, Kind.TUPLE)) {
      add(
          listing,
          kind.name().toLowerCase(Locale.ROOT),
          TypeFacts.of(DataType.of(kind, DataType.TEXT, DataType.TEXT)));
    }
    return listing.sortedBy("DATA_TYPE");
  }

  private static void add(Listing listing, String name, TypeFacts facts) {
    Kind kind = facts.type().kind();
    String prefix = literalPrefix(kind);
    listing
        .add()
        .set("TYPE_NAME", name)
        .set("DATA_TYPE", facts.code())
        .set("PRECISION", facts.precision() == 0 ? null : facts.precision())
        .set("LITERAL_PREFIX", prefix)
        .set("LITERAL_SUFFIX", prefix == null ? null : "'")
        .set(
            "CREATE_PARAMS",
            kind == Kind.DECIMAL ? "precision,scale" : SIZED.contains(name) ? "length" : null)
        .set("NULLABLE", DatabaseMetaData.typeNullable)
        .set("CASE_SENSITIVE", facts.isCaseSensitive())
        .set(
            "SEARCHABLE",
            kind.isText() ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic)
        .set("UNSIGNED_ATTRIBUTE", false)
        .set("FIXED_PREC_SCALE", kind == Kind.DECIMAL)
        .set("AUTO_INCREMENT", kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT)
        .set("MINIMUM_SCALE", 0)
        .set(
            "MAXIMUM_SCALE",
            kind == Kind.DECIMAL ? Math.min(Numbers.MAX_DIGITS, Short.MAX_VALUE) : facts.scale())
        .set("NUM_PREC_RADIX", facts.radix());
  }

  private static @Nullable String literalPrefix(Kind kind) {
    return switch (kind) {
      case ASCII, TEXT, UUID, TIMEUUID, INET -> "'";
      case BLOB -> "X'";
      case DATE, TIME, TIMESTAMP -> kind.name() + " '";
      default -> null;
    };
  }

  private static List<DataType> find(ClusterCatalog schema, Scope scope) {
    return scope.keyspaces(schema).stream()
        .flatMap(keyspace -> schema.userTypes(keyspace).stream())
        .filter(type -> scope.names().matches(type.name()))
        .sorted(Comparator.comparing(DataType::keyspace).thenComparing(DataType::name))
        .toList();
  }

  public static Listing userTypes(ClusterCatalog schema, Scope scope, int @Nullable [] codes) {
    Listing listing =
        new Listing(
            "TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:short");
    for (DataType type : find(schema, scope)) {
      TypeFacts facts = TypeFacts.of(type);
      if (codes == null || Arrays.stream(codes).anyMatch(code -> code == facts.code())) {
        addUserType(listing, type)
            .set("CLASS_NAME", facts.className())
            .set("DATA_TYPE", facts.code());
      }
    }
    return listing;
  }

  public static Listing attributes(ClusterCatalog schema, Scope scope, NamePattern names) {
    Listing listing =
        new Listing(
            """
            TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int
            DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG
            SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short
            """);
    for (DataType type : find(schema, scope)) {
      for (int i = 0; i < type.fieldNames().size(); i++) {
        if (names.matches(type.fieldNames().get(i))) {
          TypeFacts field = TypeFacts.of(type.arguments().get(i));
          field
              .describe(addUserType(listing, type), "ATTR_TYPE_NAME", "ATTR_SIZE", "DECIMAL_DIGITS")
              .set("ATTR_NAME", type.fieldNames().get(i))
              .set("NUM_PREC_RADIX", field.radix())
              .set("NULLABLE", DatabaseMetaData.attributeNullable)
              .set("CHAR_OCTET_LENGTH", field.octets())
              .set("ORDINAL_POSITION", i + 1)
              .set("IS_NULLABLE", "YES");
        }
      }
    }
    return listing;
  }

  private static Listing.Row addUserType(Listing listing, DataType type) {
    return listing.add().set("TYPE_SCHEM", type.keyspace()).set("TYPE_NAME", type.name());
  }
}
