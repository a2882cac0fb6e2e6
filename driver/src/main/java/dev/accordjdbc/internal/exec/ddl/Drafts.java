package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.access.StoredValues;
import dev.accordjdbc.internal.dialect.ddl.TableElements;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Tables as they would be after a statement, to check rules and views against before it runs. */
final class Drafts {
  private Drafts() {}

  static Table newTable(
      TableName name,
      List<TableElements.ColumnSpec> specs,
      TableElements.PrimaryKey key,
      Storage storage) {
    List<Column> columns = new ArrayList<>();
    for (TableElements.ColumnSpec spec : specs) {
      int place = key.columns().indexOf(spec.name());
      Column.Role role =
          place < 0
              ? roleOf(spec)
              : place < key.partitionColumns() ? Column.Role.PARTITION_KEY : Column.Role.CLUSTERING;
      Column column =
          new Column(spec.name(), columns.size(), spec.type(), role, false, spec.rules());
      columns.add(
          column.isKey() && !StoredValues.isFindable(column)
              ? new Column(
                  spec.name(), column.index(), spec.type(), role, false, spec.rules().asCanonical())
              : column);
    }
    for (String column : key.columns()) {
      if (specs.stream().noneMatch(spec -> spec.name().equals(column))) {
        throw Failure.UNKNOWN_COLUMN.because(
            "The primary key of "
                + name
                + " names "
                + column
                + ", which is not one of its columns.");
      }
    }
    return new Table(
        new Table.Definition(
            name,
            UUID.randomUUID(),
            Table.Sort.TABLE,
            columns,
            key.columns(),
            storage,
            List.of(),
            List.of(),
            "",
            null));
  }

  /** Records the rules that the columns of a {@link #newTable} have by being in its key. */
  static void recordKey(Table table, SqlRecord.Draft record) {
    table.primaryKey().forEach(column -> record.rules(column.name(), old -> column.rules()));
  }

  static Table plus(Table table, List<TableElements.ColumnSpec> specs) {
    List<Column> columns = new ArrayList<>(table.columns());
    specs.forEach(
        spec ->
            columns.add(
                new Column(spec.name(), 0, spec.type(), roleOf(spec), false, spec.rules())));
    return copy(table, columns, table.definition().primaryKey(), table.definition().constraints());
  }

  static Table without(Table table, String column) {
    List<Column> columns = table.columns().stream().filter(c -> !c.name().equals(column)).toList();
    return copy(table, columns, table.definition().primaryKey(), List.of());
  }

  static Table replacing(Table table, Column old, String name, ColumnRules rules) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.set(
        old.index(),
        new Column(name, old.index(), old.type(), old.role(), old.descending(), rules));
    List<String> key =
        table.definition().primaryKey().stream().map(k -> k.equals(old.name()) ? name : k).toList();
    return copy(table, columns, key, List.of());
  }

  static Table withConstraints(Table table, List<Constraint> constraints) {
    return copy(table, table.columns(), table.definition().primaryKey(), constraints);
  }

  /** The catalog with the draft in place of the table of its name. */
  static Catalog catalog(Catalog base, Table draft) {
    return name -> name.equals(draft.name()) ? draft : base.find(name);
  }

  private static Column.Role roleOf(TableElements.ColumnSpec spec) {
    return spec.cqlSuffix().startsWith(" STATIC") ? Column.Role.STATIC : Column.Role.REGULAR;
  }

  private static Table copy(
      Table table, List<Column> columns, List<String> key, List<Constraint> constraints) {
    List<Column> numbered = new ArrayList<>();
    columns.forEach(
        c ->
            numbered.add(
                new Column(
                    c.name(), numbered.size(), c.type(), c.role(), c.descending(), c.rules())));
    Table.Definition old = table.definition();
    return new Table(
        new Table.Definition(
            old.name(),
            old.id(),
            old.sort(),
            numbered,
            key,
            old.storage(),
            List.of(),
            constraints,
            old.remarks(),
            old.viewSql()));
  }
}
