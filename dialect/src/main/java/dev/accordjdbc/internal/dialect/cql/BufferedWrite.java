package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.Access;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.data.Slice;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.dml.RowRules;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One CQL write, as a read of its rows, a test of its conditions and a change of the buffer. */
final class BufferedWrite {
  /**
   * A row that the statement names. If it is absent, it has only its key and any static values. A
   * partition's static values count as a row of their own, which is present if any is set.
   */
  record Found(@SuppressWarnings("ArrayRecordComponent") @Nullable Object[] row, boolean present) {}

  private final CqlWrite write;
  private final Table table;
  private final RowRules rules;
  private final Keys keys;
  private final List<Condition> conditions;
  private final List<Edit> edits;
  private final BitSet tested = new BitSet();
  private final BitSet needed = new BitSet();
  private final BitSet changed = new BitSet();

  BufferedWrite(CqlWrite write, Table table) {
    this.write = write;
    this.table = table;
    rules = new RowRules(table);
    keys = Keys.of(table, write);
    conditions =
        write.conditions().stream().map(relation -> Condition.of(table, relation)).toList();
    List<Edit> all =
        write.assignments().stream().map(assignment -> Edit.of(table, assignment)).toList();
    edits = all.stream().filter(edit -> !edit.column().isKey()).toList();
    if (all.size() - edits.size()
        > (write.verb() == CqlWrite.Verb.INSERT ? table.primaryKey().size() : 0)) {
      throw Failure.SYNTAX.because("CQL cannot change a key column.");
    }
    conditions.forEach(condition -> tested.set(condition.part().column().index()));
    for (Edit edit : edits) {
      changed.set(edit.column().index());
      if (!edit.replacesColumn()) {
        needed.set(edit.column().index());
      }
    }
    needed.or(rules.checkedWith(changed));
  }

  static @Nullable String obstacle(CqlWrite write, Table table) {
    if (table.hasCounters()) {
      return "a counter";
    }
    Keys keys = Keys.of(table, write);
    boolean known =
        keys.isKnown()
            && write.conditions().stream().allMatch(CqlWrite.Relation::isKnown)
            && write.assignments().stream()
                .allMatch(a -> a.target().isKnown() && a.value().isKnown());
    if (!known) {
      return "a value that only the server can work out";
    }
    if (!keys.namesRows() && !(keys.namesPartitionsAlone() && isStaticOnly(write, table))) {
      return "a CQL write that does not name its rows by whole primary key alone";
    }
    Map<String, List<CqlWrite.Assignment>> byColumn =
        write.assignments().stream().collect(Collectors.groupingBy(a -> a.target().column()));
    for (List<CqlWrite.Assignment> assignments : byColumn.values()) {
      Column column = Part.of(table, assignments.get(0).target()).column();
      if (assignments.size() > 1
          && (column.type().kind() == Kind.LIST
              || !column.type().isMultiCell()
              || assignments.stream()
                  .anyMatch(a -> a.target().isWhole() && a.operator() == CqlWrite.Operator.SET))) {
        return "several changes of " + column.name() + " in one statement";
      }
    }
    return null;
  }

  private static boolean isStaticOnly(CqlWrite write, Table table) {
    List<Column.Role> roles =
        Stream.concat(
                write.assignments().stream().map(CqlWrite.Assignment::target),
                write.conditions().stream().map(CqlWrite.Relation::target))
            .map(target -> Part.of(table, target).column().role())
            .toList();
    return !write.deletesRows()
        && roles.contains(Column.Role.STATIC)
        && !roles.contains(Column.Role.REGULAR);
  }

  RowWrite outline() {
    BitSet read = (BitSet) needed.clone();
    read.or(tested);
    if (write.deletesRows()) {
      return RowWrite.delete(table, read);
    }
    return write.verb() == CqlWrite.Verb.INSERT
        ? RowWrite.insert(table, true, changed)
        : RowWrite.update(table, read, changed, List.of());
  }

  /** What the row is if the condition holds, where that is all that the write needs of it. */
  TableRead.@Nullable Guess guess(Inputs inputs) {
    if (!write.isConditional() || table.hasStatics()) {
      return null;
    }
    if (write.existence() == CqlWrite.Existence.ABSENT) {
      return TableRead.Guess.ABSENT;
    }
    if (!conditions.stream().allMatch(Condition::isEquality) || !needed.isEmpty()) {
      return null;
    }
    Map<Column, @Nullable Object> values = new HashMap<>();
    conditions.forEach(
        condition -> values.put(condition.part().column(), condition.expected(inputs)));
    return new TableRead.Guess(true, values);
  }

  List<Found> read(Context context, Inputs inputs, boolean shown, TableRead.@Nullable Guess guess) {
    long count = keys.count(inputs);
    if (write.isConditional() && count != 1) {
      throw Failure.NOT_SUPPORTED.because("A write with IF must name exactly one row.");
    }
    if (count > context.writeLimit()) {
      throw Failure.LIMIT.because(
          "The statement writes " + count + " rows, more than maxTransactionRows allows.");
    }
    BitSet columns = (BitSet) needed.clone();
    columns.or(tested);
    List<Found> rows = new ArrayList<>();
    for (List<Object> key : keys.evaluate(inputs)) {
      List<Object> stored =
          IntStream.range(0, key.size())
              .mapToObj(i -> asStored(key.get(i), table.primaryKey().get(i)))
              .toList();
      Found found = find(stored, columns, TableRead.Purpose.CHANGE, guess, context);
      // Only a failed test shows values, and only those count as seen by the application.
      if (shown && !holds(found, inputs)) {
        BitSet more = (BitSet) columns.clone();
        more.or(shownColumns());
        found = find(stored, more, TableRead.Purpose.QUERY, null, context);
      }
      rows.add(found);
    }
    return rows;
  }

  /** An INSERT rounds its key as SQL does. In a WHERE clause, that would name another row. */
  private Object asStored(Object value, Column column) {
    Object stored = requireNonNull(ColumnValues.fit(value, column));
    if (write.verb() != CqlWrite.Verb.INSERT
        && !stored.equals(value)
        && Values.compare(stored, value) != 0) {
      throw Failure.INVALID_DATA.because(
          "No row of "
              + table
              + " can have this value of "
              + column.name()
              + ", which is not at the column's length or scale.");
    }
    return stored;
  }

  private BitSet shownColumns() {
    if (write.existence() != CqlWrite.Existence.ABSENT) {
      return tested;
    }
    BitSet all = new BitSet();
    table.columns().stream()
        .filter(
            column -> !column.rules().hidden() && !(isStatic(column.index()) && keys.namesRows()))
        .forEach(column -> all.set(column.index()));
    return all;
  }

  private Found find(
      List<Object> key,
      BitSet columns,
      TableRead.Purpose purpose,
      TableRead.@Nullable Guess guess,
      Context context) {
    boolean whole = key.size() == table.primaryKey().size();
    @Nullable Object[] row = whole ? first(key, columns, purpose, guess, context) : null;
    if (row != null) {
      return new Found(row, true);
    }
    row = table.emptyRow();
    for (int i = 0; i < key.size(); i++) {
      row[table.primaryKey().get(i).index()] = key.get(i);
    }
    BitSet statics = new BitSet();
    IntStream.range(0, row.length)
        .filter(i -> isStatic(i) && (columns.get(i) || !whole))
        .forEach(statics::set);
    @Nullable Object[] neighbour =
        statics.isEmpty()
            ? null
            : first(key.subList(0, table.partitionKey().size()), statics, purpose, null, context);
    boolean hasStatics = false;
    for (int i = statics.nextSetBit(0);
        neighbour != null && i >= 0;
        i = statics.nextSetBit(i + 1)) {
      row[i] = neighbour[i];
      hasStatics |= row[i] != null;
    }
    return new Found(row, !whole && hasStatics);
  }

  private @Nullable Object @Nullable [] first(
      List<Object> prefix,
      BitSet columns,
      TableRead.Purpose purpose,
      TableRead.@Nullable Guess guess,
      Context context) {
    Access access = new Access.Keyed(List.of(Slice.of(prefix)), false);
    try (RowCursor cursor =
        context.reader().read(new TableRead(table, access, columns, null, 1, purpose, guess))) {
      return cursor.next();
    }
  }

  private boolean isStatic(int column) {
    return table.columns().get(column).role() == Column.Role.STATIC;
  }

  /** Why the write is not applied, or null if it is. */
  @Nullable Unapplied test(List<Found> rows, Inputs inputs) {
    for (Found found : rows) {
      if (!holds(found, inputs)) {
        Map<Column, @Nullable Object> current = new LinkedHashMap<>();
        if (found.present() || tested.stream().anyMatch(i -> found.row()[i] != null)) {
          shownColumns().stream().forEach(i -> current.put(table.columns().get(i), found.row()[i]));
        }
        return new Unapplied(write, table, current);
      }
    }
    return null;
  }

  private boolean holds(Found found, Inputs inputs) {
    return switch (write.existence()) {
      case PRESENT -> found.present();
      case ABSENT -> !found.present();
      case ANY -> conditions.stream().allMatch(condition -> condition.holds(found.row(), inputs));
    };
  }

  /** The rows and static cells that it writes, to tell whether two members of a batch meet. */
  Set<List<Object>> places(List<Found> rows) {
    Set<List<Object>> places = new HashSet<>();
    for (Found found : rows) {
      List<Object> key = table.keyOf(found.row()).stream().map(Values::hashKey).toList();
      if (key.size() == table.primaryKey().size()) {
        places.add(List.of(table, key));
      }
      changed.stream()
          .filter(this::isStatic)
          .forEach(i -> places.add(List.of(table, key.subList(0, table.partitionKey().size()), i)));
    }
    return places;
  }

  void apply(Found found, Context context, Inputs inputs) {
    RowWriter writer = context.writer();
    if (found.present()) {
      conditions.stream()
          .filter(Condition::isEquality)
          .findFirst()
          .ifPresent(
              condition -> writer.expectVersion(table, found.row(), condition.part().column()));
    }
    if (write.deletesRows()) {
      if (found.present()) {
        writer.delete(table, found.row());
      }
      return;
    }
    @Nullable Object[] row = edited(found.row(), inputs);
    if (found.present()) {
      if (!changed.isEmpty()) {
        rules.change(row, changed, context);
        writer.update(table, row, changed);
      }
      return;
    }
    if (keys.namesRows()
        && (write.verb() == CqlWrite.Verb.INSERT
            || changed.stream().anyMatch(i -> !isStatic(i) && row[i] != null))) {
      insert(row.clone(), context);
    }
    BitSet statics = new BitSet();
    changed.stream().filter(this::isStatic).forEach(statics::set);
    if (!statics.isEmpty()) {
      table.clustering().forEach(column -> row[column.index()] = null);
      rules.change(row, statics, context);
      writer.update(table, row, statics);
    }
  }

  private void insert(@Nullable Object[] row, Context context) {
    BitSet given = (BitSet) changed.clone();
    table.primaryKey().forEach(column -> given.set(column.index()));
    rules.complete(row, given, context);
    context.writer().insert(table, row);
  }

  private @Nullable Object[] edited(@Nullable Object[] old, Inputs inputs) {
    @Nullable Object[] row = old.clone();
    List<Edit> ordered = new ArrayList<>(edits);
    ordered.sort(Comparator.comparing(edit -> edit.removes(inputs)));
    for (Edit edit : ordered) {
      int index = edit.column().index();
      row[index] = edit.apply(row[index], inputs);
    }
    changed.stream().forEach(i -> row[i] = ColumnValues.fit(row[i], table.columns().get(i)));
    return row;
  }
}
