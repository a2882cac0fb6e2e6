package dev.accordjdbc.internal.catalog;

import static dev.accordjdbc.internal.catalog.SchemaQueries.await;
import static dev.accordjdbc.internal.catalog.SchemaQueries.text;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one table, or all of a keyspace, from the server's schema tables. */
final class SchemaReader {
  /**
   * Finds an option, the name that starts a column's line, or a CHECK. It matches quoted text too,
   * so that a comment or a name cannot pass for one of those.
   */
  private static final Pattern OPTION =
      Pattern.compile(
          "(transactional_mode|transactional_migration_from) = '(\\w+)'"
              + "|\\n {4}(?<column>\\w+|(?:\"[^\"]*+\")++)|(?<check> CHECK )"
              + "|'[^']*+'|\"[^\"]*+\"");

  private final SchemaQueries queries;
  private final String keyspace;
  private final @Nullable String onlyTable;

  SchemaReader(SchemaQueries queries, String keyspace, @Nullable String onlyTable) {
    this.queries = queries;
    this.keyspace = keyspace;
    this.onlyTable = onlyTable;
  }

  /** Every query goes out at once, so a table costs one round trip. */
  List<StoredTable> read(boolean hasModes) {
    if (keyspace.isEmpty() || "".equals(onlyTable)) {
      return List.of();
    }
    var tables = select("system_schema.tables", "table_name");
    var views = select("system_schema.views", "view_name");
    var columns = select("system_schema.columns", "table_name");
    var indexes = select("system_schema.indexes", "table_name");
    var types = queries.start(UserTypes.QUERY, keyspace);
    var described = hasModes ? describe() : null;
    if (await(tables).isEmpty() && await(views).isEmpty()) {
      return readVirtual();
    }
    Map<String, List<Row>> columnsOf = byTable(await(columns));
    Map<String, List<Row>> indexesOf = byTable(await(indexes));
    TableAssembler assembler =
        new TableAssembler(
            keyspace,
            new UserTypes(keyspace, await(types)),
            indexesOf.isEmpty() ? index -> true : builtIndexes());
    Map<String, String> statements = described == null ? null : await(described);
    List<StoredTable> found = new ArrayList<>();
    for (Row table : await(tables)) {
      String name = text(table, "table_name");
      String statement = statements == null ? "" : statements.get(name);
      // Either is missing only if the table was created or dropped between the queries.
      if (statement != null && columnsOf.containsKey(name)) {
        found.add(
            assembler.assemble(
                name,
                Table.Sort.TABLE,
                table,
                storage(statement, table.getInt("default_time_to_live")),
                columnsOf.get(name),
                indexesOf.getOrDefault(name, List.of())));
      }
    }
    addPlain(found, assembler, await(views), "view_name", Table.Sort.MATERIALIZED_VIEW, columnsOf);
    return found;
  }

  private List<StoredTable> readVirtual() {
    List<StoredTable> found = new ArrayList<>();
    List<Row> tables = await(select("system_virtual_schema.tables", "table_name"));
    if (!tables.isEmpty()) {
      addPlain(
          found,
          new TableAssembler(keyspace, new UserTypes(keyspace, List.of()), index -> true),
          tables,
          "table_name",
          Table.Sort.VIRTUAL,
          byTable(await(select("system_virtual_schema.columns", "table_name"))));
    }
    return found;
  }

  private static void addPlain(
      List<StoredTable> found,
      TableAssembler assembler,
      List<Row> tables,
      String nameColumn,
      Table.Sort sort,
      Map<String, List<Row>> columnsOf) {
    for (Row table : tables) {
      String name = text(table, nameColumn);
      List<Row> columns = columnsOf.get(name);
      if (columns != null) {
        found.add(assembler.assemble(name, sort, table, Storage.PLAIN, columns, List.of()));
      }
    }
  }

  private CompletableFuture<List<Row>> select(String from, String nameColumn) {
    String cql = "SELECT * FROM " + from + " WHERE keyspace_name = ?";
    CompletableFuture<List<Row>> rows =
        onlyTable == null
            ? queries.start(cql, keyspace)
            : queries.start(cql + " AND " + nameColumn + " = ?", keyspace, onlyTable);
    return rows;
  }

  /** Each table's CREATE statement, the only place where the server shows its mode. */
  private CompletableFuture<Map<String, String>> describe() {
    String what =
        onlyTable == null
            ? "KEYSPACE " + CqlText.name(keyspace)
            : "TABLE " + new TableName(keyspace, onlyTable).toCql();
    return queries
        .startOptional("DESCRIBE " + what)
        .thenApply(
            rows -> {
              Map<String, String> statements = new HashMap<>();
              for (Row row : rows.orElse(List.of())) {
                if (text(row, "type").equals("table")) {
                  // A table's name holds no quote, but is shown in quotes where it needs them.
                  statements.put(
                      text(row, "name").replace("\"", ""), text(row, "create_statement"));
                }
              }
              return statements;
            });
  }

  /** A role that may not read the list takes every index as built. */
  private Predicate<String> builtIndexes() {
    Optional<List<Row>> rows =
        await(
            queries.startOptional(
                "SELECT index_name FROM system.\"IndexInfo\" WHERE table_name = ?", keyspace));
    if (rows.isEmpty()) {
      return index -> true;
    }
    return rows.get().stream().map(row -> text(row, "index_name")).collect(toSet())::contains;
  }

  private static Map<String, List<Row>> byTable(List<Row> rows) {
    return rows.stream().collect(groupingBy(row -> text(row, "table_name")));
  }

  static Storage storage(String createStatement, int defaultTtl) {
    Storage.Mode mode = Storage.Mode.OFF;
    boolean migrating = false;
    Set<String> checked = new HashSet<>();
    String column = "";
    Matcher option = OPTION.matcher(createStatement);
    while (option.find()) {
      if ("transactional_mode".equals(option.group(1))) {
        mode = Storage.Mode.of(option.group(2));
      } else if (option.group(1) != null) {
        migrating = !option.group(2).equals("none");
      } else if (option.group("column") != null) {
        column = option.group("column");
      } else if (option.group("check") != null) {
        checked.add(unquoted(column));
      }
    }
    return new Storage(mode, migrating, defaultTtl, Set.copyOf(checked));
  }

  private static String unquoted(String name) {
    return name.startsWith("\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : name;
  }
}
