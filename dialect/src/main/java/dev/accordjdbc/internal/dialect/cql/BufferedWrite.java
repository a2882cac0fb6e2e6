package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.dml.RowRules;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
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
import org.jspecify.annotations.Nullable;

/** One CQL write, as a read of its rows, a test of its conditions and a change of the buffer. */
final class BufferedWrite {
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

  List<NamedRow> read(
      Context context, Inputs inputs, boolean shown, TableRead.@Nullable Guess guess) {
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
    List<NamedRow> rows = new ArrayList<>();
    for (List<Object> key : keys.evaluate(inputs)) {
      List<Object> stored = NamedRow.storedKey(table, key, write.verb());
      NamedRow found =
          NamedRow.read(table, stored, columns, TableRead.Purpose.CHANGE, guess, context);
      // Only a failed test shows values, and only those count as seen by the application.
      if (shown && !holds(found, inputs)) {
        BitSet more = (BitSet) columns.clone();
        more.or(shownColumns());
        found = NamedRow.read(table, stored, more, TableRead.Purpose.QUERY, null, context);
      }
      rows.add(found);
    }
    return rows;
  }

  private BitSet shownColumns() {
    if (write.existence() != CqlWrite.Existence.ABSENT) {
      return tested;
    }
    BitSet all = new BitSet();
    table.visibleColumns().stream()
        .filter(column -> !(isStatic(column.index()) && keys.namesRows()))
        .forEach(column -> all.set(column.index()));
    return all;
  }

  private boolean isStatic(int column) {
    return table.columns().get(column).role() == Column.Role.STATIC;
  }

  /** Why the write is not applied, or null if it is. */
  @Nullable Unapplied test(List<NamedRow> rows, Inputs inputs) {
    for (NamedRow found : rows) {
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

  private boolean holds(NamedRow found, Inputs inputs) {
    return switch (write.existence()) {
      case PRESENT -> found.present();
      case ABSENT -> !found.present();
      case ANY -> conditions.stream().allMatch(condition -> condition.holds(found.row(), inputs));
    };
  }

  /** The rows and static cells that it writes, to tell whether two members of a batch meet. */
  Set<List<Object>> places(List<NamedRow> rows) {
    Set<List<Object>> places = new HashSet<>();
    for (NamedRow found : rows) {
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

  void apply(NamedRow found, Context context, Inputs inputs) {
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
