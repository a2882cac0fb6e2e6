package dev.accordjdbc.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.function.Arithmetic;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.Plan;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.plan.QueryPlan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.sql.SqlStatement;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.SqlType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs plans on rows in lists, so that planning and evaluation can be tried on far more statements
 * than a server could answer. A read gets only the rows and columns that it asked for.
 */
final class ListedTables implements Context, RowReader, RowWriter {
  private final Map<TableName, Table> tables = new HashMap<>();
  private final Map<Table, TreeMap<List<Object>, Object[]>> contents = new HashMap<>();
  private List<Object> arguments = List.of();

  ListedTables(List<Shape> shapes) {
    for (Shape shape : shapes) {
      Table table = define(shape);
      tables.put(table.name(), table);
      contents.put(table, new TreeMap<>((a, b) -> compareKeys(table, a, b)));
    }
  }

  private static Table define(Shape shape) {
    List<String> key = shape.key().isEmpty() ? List.of("hidden") : shape.key();
    List<Column> columns = new ArrayList<>();
    for (String name : Shape.COLUMNS) {
      String declared =
          name.equals("s") ? "varchar(3)" : name.equals("d") ? "decimal(8, 2)" : "int";
      SqlType type = SqlType.parse(declared, unused -> null);
      int place = key.indexOf(name);
      Column.Role role =
          place < 0
              ? Column.Role.REGULAR
              : place < shape.partition() ? Column.Role.PARTITION_KEY : Column.Role.CLUSTERING;
      boolean descending = shape.descending() && place == key.size() - 1;
      columns.add(
          new Column(
              name,
              columns.size(),
              type.type(),
              role,
              descending,
              shape.needsCql() ? ColumnRules.NONE : type.rules()));
    }
    if (shape.key().isEmpty()) {
      ColumnRules hidden = ColumnRules.HIDDEN_KEY;
      columns.add(
          new Column(
              "hidden", columns.size(), DataType.UUID, Column.Role.PARTITION_KEY, false, hidden));
    }
    return new Table(
        new Table.Definition(
            new TableName("k", shape.name()),
            UUID.randomUUID(),
            Table.Sort.TABLE,
            columns,
            key,
            Storage.PLAIN,
            shape.indexed().stream().map(column -> new Index(column, column, true, true)).toList(),
            shape.needsCql() ? List.of() : List.of(new Constraint.Check("check", Shape.CHECK)),
            "",
            null));
  }

  private static int compareKeys(Table table, List<Object> a, List<Object> b) {
    for (int i = 0; i < a.size(); i++) {
      int order = Values.compare(a.get(i), b.get(i));
      if (order != 0) {
        return table.primaryKey().get(i).descending() ? -order : order;
      }
    }
    return 0;
  }

  Answer.Source source(boolean pushDown) {
    return statement -> {
      try {
        Plan plan = plan(statement, SqlStatement::parse, pushDown);
        return plan instanceof WritePlan write
            ? Answer.ofCount(write.execute(this, List.of()).count())
            : Answer.ofRows(readAll((QueryPlan) plan), statement.ordered());
      } catch (DbException e) {
        return Answer.ofError(e.failure().sqlState(), e);
      }
    };
  }

  /** Runs the statement, and lists all that an application could learn from it. */
  List<Object> observe(Answer.Generated statement, Function<StatementText, SqlStatement> parser) {
    List<Object> seen = new ArrayList<>();
    try {
      Plan plan = plan(statement, parser, true);
      seen.addAll(List.of(plan.parameters(), plan.explain()));
      if (plan instanceof WritePlan write) {
        WritePlan.Outcome outcome = write.execute(this, write.table().columns());
        seen.addAll(List.of(write.returning(), outcome.count()));
        outcome.rows().forEach(row -> seen.add(Arrays.asList(row)));
      } else {
        seen.addAll(List.of(((QueryPlan) plan).columns(), readAll((QueryPlan) plan)));
      }
    } catch (DbException e) {
      seen.addAll(List.of(e.failure(), e.getMessage()));
    }
    return seen;
  }

  private Plan plan(
      Answer.Generated statement, Function<StatementText, SqlStatement> parser, boolean pushDown) {
    arguments = statement.arguments();
    return parser
        .apply(Lexer.statement(statement.sql()))
        .plan(tables::get, new PlanOptions("k", Set.of(), pushDown))
        .forArguments(arguments.toArray());
  }

  private List<List<Object>> readAll(QueryPlan plan) {
    List<List<Object>> rows = new ArrayList<>();
    try (RowCursor cursor = plan.open(this)) {
      for (Object[] row = cursor.next(); row != null; row = cursor.next()) {
        assertThat(row).hasSameSizeAs(plan.columns());
        for (int i = 0; i < row.length; i++) {
          ResultColumn column = plan.columns().get(i);
          assertThat(
                  row[i] == null
                      ? column.nullable()
                      : column.type().kind().valueClass().isInstance(row[i]))
              .as("%s fits %s", row[i], column)
              .isTrue();
        }
        rows.add(Arrays.asList(row));
      }
    }
    return rows;
  }

  @Override
  public RowCursor read(TableRead read) {
    Table table = read.table();
    Stream<Object[]> rows;
    if (read.access() instanceof Access.Keyed keyed) {
      var stored = keyed.reversed() ? contents.get(table).descendingMap() : contents.get(table);
      rows =
          keyed.slices().stream()
              .flatMap(
                  slice -> stored.values().stream().filter(row -> isIn(slice, table.keyOf(row))));
    } else {
      // The index is left unused, since the filter must imply its conditions.
      rows = contents.get(table).descendingMap().values().stream();
    }
    return RowCursor.of(
        rows.map(
                row ->
                    table.columns().stream()
                        .map(
                            c -> c.isKey() || read.columns().get(c.index()) ? row[c.index()] : null)
                        .toArray())
            .filter(row -> read.filter() == null || read.filter().test(row))
            .limit(read.limit())
            .toList());
  }

  private static boolean isIn(Slice slice, List<Object> key) {
    int length = slice.prefix().size();
    return key.subList(0, length).equals(slice.prefix())
        && (slice.lower() == null
            || Values.compare(key.get(length), slice.lower().value())
                > (slice.lower().inclusive() ? -1 : 0))
        && (slice.upper() == null
            || Values.compare(key.get(length), slice.upper().value())
                < (slice.upper().inclusive() ? 1 : 0));
  }

  @Override
  public void insert(Table table, Object[] row) {
    assertThat(contents.get(table).put(table.keyOf(row), row)).isNull();
  }

  @Override
  public void update(Table table, Object[] row, BitSet changed) {
    Object[] stored = contents.get(table).get(table.keyOf(row));
    changed.stream().forEach(i -> stored[i] = row[i]);
  }

  @Override
  public void adjust(Table table, Object[] row, Adjustment adjustment) {
    Object[] stored = contents.get(table).get(table.keyOf(row));
    int i = adjustment.column().index();
    assertThat(
            isIn(new Slice(List.of(), adjustment.lower(), adjustment.upper()), List.of(stored[i])))
        .isTrue();
    DataType type = adjustment.column().type();
    stored[i] = Arithmetic.resolve('+', type, type).apply(stored[i], adjustment.delta());
  }

  @Override
  public void delete(Table table, Object[] row) {
    assertThat(contents.get(table).remove(table.keyOf(row))).isNotNull();
  }

  @Override
  public void upsert(Table table, Object[] row, BitSet given) {
    contents.get(table).putIfAbsent(table.keyOf(row), row);
    update(table, row, given);
  }

  @Override
  public void expectVersion(Table table, Object[] row, Column version) {}

  @Override
  public RowReader reader() {
    return this;
  }

  @Override
  public RowWriter writer() {
    return this;
  }

  @Override
  public Object parameter(int index) {
    return arguments.get(index);
  }

  @Override
  public Instant now() {
    return Instant.EPOCH;
  }

  @Override
  public <T> T generate(Supplier<T> generator) {
    return generator.get();
  }

  @Override
  public long nextValue(TableName sequence) {
    return sequence.name().length();
  }

  @Override
  public long currentValue(TableName sequence) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String user() {
    return "";
  }

  @Override
  public long memoryBudget() {
    return Long.MAX_VALUE;
  }

  @Override
  public long writeLimit() {
    return Long.MAX_VALUE;
  }

  @Override
  public void checkAlive() {}
}
