package dev.accordjdbc.internal.jdbc.meta;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keyspaces and objects that a metadata call asks about.
 *
 * @param catalog nothing is in one, so anything but null or an empty name selects nothing
 */
public record Scope(@Nullable String catalog, NamePattern schemas, NamePattern names) {
  public static Scope like(
      @Nullable String catalog, @Nullable String schemas, @Nullable String names) {
    // Some tools pass a pattern for the catalog too.
    return new Scope(
        "%".equals(catalog) ? null : catalog, NamePattern.like(schemas), NamePattern.like(names));
  }

  public static Scope exactly(
      @Nullable String catalog, @Nullable String schema, @Nullable String name) {
    return new Scope(catalog, NamePattern.exactly(schema), NamePattern.exactly(name));
  }

  private boolean isEmpty() {
    return (catalog != null && !catalog.isEmpty())
        || "".equals(schemas.only())
        || "".equals(names.only());
  }

  boolean contains(TableName name) {
    return !isEmpty() && schemas.matches(name.keyspace()) && names.matches(name.name());
  }

  /** In order of name. */
  List<String> keyspaces(ClusterCatalog schema) {
    return isEmpty() ? List.of() : schema.keyspaces().stream().filter(schemas::matches).toList();
  }

  /** Of every sort, in order of keyspace and name. */
  List<Table> everything(ClusterCatalog schema) {
    String keyspace = schemas.only();
    return (keyspace == null || isEmpty() ? keyspaces(schema) : List.of(keyspace))
        .stream().flatMap(name -> tablesIn(schema, name)).toList();
  }

  /** What has columns for an application: neither sequences nor the driver's own tables. */
  List<Table> tables(ClusterCatalog schema) {
    return everything(schema).stream()
        .filter(
            table ->
                table.definition().sort() != Table.Sort.INTERNAL
                    && table.definition().sort() != Table.Sort.SEQUENCE)
        .toList();
  }

  /** Tools ask about each table in turn, so one name must not cost a read of the whole keyspace. */
  private Stream<Table> tablesIn(ClusterCatalog schema, String keyspace) {
    if (!names.isNarrow()) {
      return schema.tables(keyspace).stream().filter(table -> names.matches(table.name().name()));
    }
    String only = names.only();
    return (only != null
            ? Stream.of(only)
            : schema.tableNames(keyspace).stream().filter(names::matches).sorted())
        .map(name -> schema.find(new TableName(keyspace, name)))
        .filter(Objects::nonNull);
  }
}
