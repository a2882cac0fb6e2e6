package dev.accordjdbc.internal.catalog;

import static dev.accordjdbc.internal.catalog.SchemaQueries.text;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Decides what a server index can be trusted to answer. */
final class ServerIndexes {
  /** The options of a storage-attached index that leave values as they are. */
  private static final Map<String, String> NEUTRAL_OPTIONS =
      Map.of("case_sensitive", "true", "normalize", "false", "ascii", "false");

  /** Not floats, whose zeros differ for the server, nor types whose order is not SQL's. */
  private static final Set<Kind> ORDERED =
      EnumSet.of(
          Kind.TINYINT,
          Kind.SMALLINT,
          Kind.INT,
          Kind.BIGINT,
          Kind.VARINT,
          Kind.DECIMAL,
          Kind.DATE,
          Kind.TIME,
          Kind.TIMESTAMP);

  private static final Set<Kind> EQUALITY_ONLY =
      EnumSet.of(Kind.BOOLEAN, Kind.ASCII, Kind.TEXT, Kind.BLOB, Kind.UUID, Kind.TIMEUUID);

  private ServerIndexes() {}

  static Index read(Row row, List<Column> columns, Predicate<String> built) {
    String name = text(row, "index_name");
    Map<String, String> options = new HashMap<>(row.getMap("options", String.class, String.class));
    String target = requireNonNullElse(options.remove("target"), "");
    String className =
        requireNonNullElse(options.remove("class_name"), "").toLowerCase(Locale.ROOT);
    Column column =
        columns.stream()
            .filter(c -> target.equals(c.toCql()) || target.equals(c.name()))
            .findFirst()
            .orElse(null);
    if (column == null) {
      return new Index(name, target, false, false);
    }
    Kind kind = column.type().kind();
    boolean attached = className.equals("sai") || className.endsWith("storageattachedindex");
    boolean legacy = !text(row, "kind").equals("CUSTOM") && kind != Kind.DECIMAL;
    boolean exact =
        (attached || legacy)
            && (ORDERED.contains(kind) || EQUALITY_ONLY.contains(kind))
            && options.entrySet().stream()
                .allMatch(o -> o.getValue().equalsIgnoreCase(NEUTRAL_OPTIONS.get(o.getKey())))
            && built.test(name);
    return new Index(name, column.name(), exact, exact && attached && ORDERED.contains(kind));
  }

  /**
   * The indexes under the names that users know: one entry for each column of a declared index, in
   * place of the index that the driver made to serve it.
   */
  static List<Index> asDeclared(List<Index> serverIndexes, SqlRecord record) {
    List<Index> indexes = new ArrayList<>();
    serverIndexes.stream()
        .filter(i -> !ClusterCatalog.isDriverName(i.name()))
        .forEach(indexes::add);
    for (SqlRecord.DeclaredIndex declared : record.indexes()) {
      for (String column : declared.columns()) {
        Optional<Index> serving =
            serverIndexes.stream().filter(i -> i.exact() && i.target().equals(column)).findFirst();
        indexes.add(
            new Index(
                declared.name(),
                column,
                serving.isPresent(),
                serving.filter(Index::ranges).isPresent()));
      }
    }
    for (Index index : serverIndexes) {
      boolean shown =
          indexes.stream()
              .anyMatch(i -> i.target().equals(index.target()) && (i.exact() || !index.exact()));
      if (!shown) {
        indexes.add(index);
      }
    }
    return List.copyOf(indexes);
  }
}
