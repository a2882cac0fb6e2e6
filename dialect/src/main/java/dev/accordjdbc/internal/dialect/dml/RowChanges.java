package dev.accordjdbc.internal.dialect.dml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The writes of one statement, held back until it has read everything. Keys must be unique once the
 * whole statement is done, so "SET id = id + 1" works in any order of the rows.
 */
final class RowChanges {
  private record Update(
      @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] row, BitSet changed) {}

  private final Table table;
  private final Run run;
  private final List<Column> returned;
  private final Run.Holding holding;
  private final List<@Nullable Object[]> deleted = new ArrayList<>();
  private final List<@Nullable Object[]> inserted = new ArrayList<>();
  private final List<Update> updated = new ArrayList<>();

  /** For each row whose key changes, its old form and then its new one. */
  private final List<@Nullable Object[]> moved = new ArrayList<>();

  private final List<@Nullable Object[]> results = new ArrayList<>();
  private long count;

  RowChanges(Table table, Run run, List<Column> returned) {
    this.table = table;
    this.run = run;
    this.returned = returned;
    holding = run.hold("Gathering the rows to write");
  }

  /** What is returned has been read by the application, as far as isolation goes. */
  static Run start(Context context, List<Column> returned) {
    return new Run(
        context, returned.isEmpty() ? TableRead.Purpose.CHANGE : TableRead.Purpose.QUERY);
  }

  static Object identity(Table table, @Nullable Object[] row) {
    return RowKeys.of(table.keyOf(row).toArray());
  }

  static void checkSize(long rows, Context context) {
    if (rows > context.writeLimit()) {
      throw Failure.LIMIT.because(
          "The statement writes more than "
              + context.writeLimit()
              + " rows, which one commit cannot hold. Write fewer, raise maxTransactionRows, or in"
              + " auto-commit set bulk=nonAtomic.");
    }
  }

  void insert(@Nullable Object[] row) {
    inserted.add(row);
    count(row);
  }

  void delete(@Nullable Object[] row) {
    deleted.add(row);
    count(row);
  }

  void update(@Nullable Object[] before, @Nullable Object[] after, BitSet changed) {
    BitSet values = changed;
    if (table.primaryKey().stream().anyMatch(column -> changed.get(column.index()))) {
      if (!identity(table, before).equals(identity(table, after))) {
        deleted.add(before);
        moved.add(before);
        moved.add(after);
        insert(after);
        return;
      }
      values = (BitSet) changed.clone();
      values.andNot(Targets.indexes(table.primaryKey()));
      // An equal key may have other bytes, as 1.0 and 1.00 do.
      table.primaryKey().forEach(column -> after[column.index()] = before[column.index()]);
    }
    updated.add(new Update(after, values));
    count(after);
  }

  /** Counts a row that the statement writes. */
  void count(@Nullable Object[] row) {
    checkSize(++count, run.context());
    holding.add(row);
    if (!returned.isEmpty()) {
      @Nullable Object[] values = new Object[returned.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = row[returned.get(i).index()];
      }
      results.add(values);
    }
  }

  /** Writes everything, or nothing if a key would be there twice. */
  WritePlan.Outcome write(boolean mayGuess) {
    if (!inserted.isEmpty()) {
      checkNewKeys(mayGuess);
    }
    RowWriter writer = run.context().writer();
    for (int i = 0; i < moved.size(); i += 2) {
      writer.keyChanged(table, moved.get(i), moved.get(i + 1));
    }
    deleted.forEach(row -> writer.delete(table, row));
    inserted.forEach(row -> writer.insert(table, row));
    updated.forEach(update -> writer.update(table, update.row, update.changed));
    return new WritePlan.Outcome(count, results, null);
  }

  private void checkNewKeys(boolean mayGuess) {
    Map<Object, List<Object>> keys = new LinkedHashMap<>();
    for (@Nullable Object[] row : inserted) {
      if (keys.put(identity(table, row), table.keyOf(row)) != null) {
        throw duplicate(row);
      }
    }
    deleted.forEach(row -> keys.remove(identity(table, row)));
    if (keys.isEmpty()) {
      return;
    }
    TableRead.Guess guess = mayGuess && keys.size() == 1 ? TableRead.Guess.ABSENT : null;
    TableRead read = TableRead.ofKeys(table, List.copyOf(keys.values()), new BitSet(), guess);
    var present = run.context().reader().first(read);
    if (present != null) {
      throw duplicate(present);
    }
  }

  private DbException duplicate(@Nullable Object[] row) {
    String key =
        table.primaryKey().stream()
            .map(
                c -> c.name() + " = " + ValueText.literal(requireNonNull(row[c.index()]), c.type()))
            .collect(joining(", "));
    return Failure.DUPLICATE_KEY.because(
        "Duplicate primary key in " + table + ": a row with " + key + " exists already.");
  }
}
