package dev.accordjdbc.internal.exec.constraint;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.DriverNames;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * UNIQUE. Each value has a claim row, keyed by its hash, that names the row which holds it. Two
 * transactions that want one value both guard that claim, so at most one commits.
 *
 * <p>A claim counts only while its owner really holds the value, so a row that CQL deleted or that
 * expired blocks nobody.
 */
final class Claims {
  private static final String OWNER = "aj_owner";

  private final ClusterCatalog catalog;
  private final RowFinder finder;
  private final RowWriter writer;

  Claims(ClusterCatalog catalog, RowFinder finder, RowWriter writer) {
    this.catalog = catalog;
    this.finder = finder;
    this.writer = writer;
  }

  static TableName tableName(TableName table) {
    return new TableName(table.keyspace(), DriverNames.of("claims", table.name()));
  }

  static String ddl(TableName table) {
    return "CREATE TABLE IF NOT EXISTS "
        + tableName(table).toCql()
        + " (aj_claim blob PRIMARY KEY, aj_owner frozen<list<blob>>) WITH transactional_mode = 'full' AND comment = "
        + CqlText.string("accord-jdbc: claims on the unique values of " + table.name());
  }

  /** Follows changes that are already in the buffer, so that rows may swap values. */
  void apply(Table table, Constraint.Unique unique, List<RowChange> changes) {
    ColumnSet columns = ColumnSet.of(table, unique.columns());
    Map<ByteBuffer, List<Object>> given = new LinkedHashMap<>();
    Map<ByteBuffer, @Nullable Object[]> wanted = new LinkedHashMap<>();
    for (RowChange change : changes) {
      if (change.keeps(columns)) {
        continue;
      }
      @Nullable Object[] before = change.before();
      @Nullable Object[] after = change.after();
      List<Object> old = columns.valuesIn(before);
      if (before != null && old != null) {
        given.put(ClaimKey.of(columns, old), table.keyOf(before));
      }
      List<Object> values = columns.valuesIn(after);
      if (after != null
          && values != null
          && wanted.put(ClaimKey.of(columns, values), after) != null) {
        throw duplicate(unique, columns, values);
      }
    }
    if (given.isEmpty() && wanted.isEmpty()) {
      return;
    }
    Table claims = claimsOf(table);
    Set<ByteBuffer> all = new LinkedHashSet<>(wanted.keySet());
    all.addAll(given.keySet());
    Map<ByteBuffer, List<Object>> owners = owners(table, all);
    refuseTaken(unique, columns, wanted, owners);
    wanted.forEach(
        (claim, row) -> {
          @Nullable Object[] claimRow =
              claimRow(claims, claim, ClaimKey.encodeOwner(table, table.keyOf(row)));
          if (owners.containsKey(claim)) {
            writer.update(claims, claimRow, ownerColumn(claims).indexes());
          } else {
            writer.insert(claims, claimRow);
          }
        });
    given.forEach(
        (claim, key) -> {
          if (!wanted.containsKey(claim) && sameRow(owners.get(claim), key)) {
            writer.delete(claims, claimRow(claims, claim, null));
          }
        });
  }

  /** The rows that hold any of the values, which are as the columns store them. */
  List<@Nullable Object[]> holders(ColumnSet columns, Collection<List<Object>> values) {
    Set<ByteBuffer> claims =
        values.stream().map(value -> ClaimKey.of(columns, value)).collect(toSet());
    Table table = columns.table();
    return List.copyOf(
        finder.byKeys(table, owners(table, claims).values(), columns.indexes()).values());
  }

  private void refuseTaken(
      Constraint.Unique unique,
      ColumnSet columns,
      Map<ByteBuffer, @Nullable Object[]> wanted,
      Map<ByteBuffer, List<Object>> owners) {
    Table table = columns.table();
    Map<ByteBuffer, List<Object>> rivals = new HashMap<>(owners);
    rivals.keySet().retainAll(wanted.keySet());
    wanted.forEach(
        (claim, row) -> {
          if (sameRow(rivals.get(claim), table.keyOf(row))) {
            rivals.remove(claim);
          }
        });
    Map<List<Object>, @Nullable Object[]> rows =
        finder.byKeys(table, rivals.values(), columns.indexes());
    rivals.forEach(
        (claim, key) -> {
          @Nullable Object[] row = wanted.get(claim);
          if (columns.same(rows.get(ColumnSet.identity(key)), row)) {
            throw duplicate(unique, columns, requireNonNull(columns.valuesIn(row)));
          }
        });
  }

  /** The key of the row that each existing claim names. */
  private Map<ByteBuffer, List<Object>> owners(Table table, Set<ByteBuffer> hashes) {
    Table claims = claimsOf(table);
    ColumnSet owner = ownerColumn(claims);
    List<List<Object>> keys = hashes.stream().map(hash -> List.<Object>of(hash)).toList();
    Map<ByteBuffer, List<Object>> owners = new HashMap<>();
    for (@Nullable Object[] row : finder.byKeys(claims, keys, owner.indexes()).values()) {
      List<?> encoded = (List<?>) requireNonNull(owner.valuesIn(row)).get(0);
      owners.put((ByteBuffer) claims.keyOf(row).get(0), ClaimKey.decodeOwner(table, encoded));
    }
    return owners;
  }

  private Table claimsOf(Table table) {
    Table claims = catalog.find(tableName(table.name()));
    if (claims == null) {
      throw Failure.NOT_SUPPORTED.because(
          "The unique constraints of "
              + table
              + " cannot be enforced, because "
              + tableName(table.name())
              + " is missing. Drop them and add them again, which rebuilds it.");
    }
    return claims;
  }

  private static ColumnSet ownerColumn(Table claims) {
    return ColumnSet.of(claims, List.of(OWNER));
  }

  private static @Nullable Object[] claimRow(
      Table claims, ByteBuffer claim, @Nullable Object owner) {
    @Nullable Object[] row = claims.rowWithKey(List.of(claim));
    row[ownerColumn(claims).columns().get(0).index()] = owner;
    return row;
  }

  private static boolean sameRow(@Nullable List<Object> key, List<Object> other) {
    return key != null && ColumnSet.identity(key).equals(ColumnSet.identity(other));
  }

  private static DbException duplicate(
      Constraint.Unique unique, ColumnSet columns, List<Object> values) {
    return Failure.DUPLICATE_KEY.because(
        "Unique constraint "
            + unique.name()
            + ": another row of "
            + columns.table()
            + " has "
            + columns.describe(values)
            + ".");
  }
}
