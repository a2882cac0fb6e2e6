package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.plan.BlindWrite;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CQL that would commit some writes, for EXPLAIN. It is rendered as a real commit is. */
public final class CommitOutline {
  private final List<Guard> guards = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private final List<Addition> additions = new ArrayList<>();
  private int rows;

  public CommitOutline(List<RowWrite> writes) {
    writes.forEach(this::add);
  }

  /** As a block or an LWT, a line for each statement. */
  public List<String> checked() {
    CommitPlan plan = new CommitPlan(guards, changes, additions);
    if (!plan.writes()) {
      return List.of();
    }
    String cql =
        plan.anchor().table().storage().isAccord()
            ? new Block(plan).cql()
            : new LwtBatch(guards, changes).toString();
    return cql.lines().map(line -> "  " + line).toList();
  }

  /** The write as plain CQL, which checks nothing. */
  public static String plain(RowWrite write) {
    Request request = new Request();
    change(write.operation(), row(write.table(), 0), columns(write.table(), write.written()))
        .write(request);
    return "  " + request.text();
  }

  private void add(RowWrite write) {
    Table table = write.table();
    Target row = row(table, rows++);
    List<Column> read = columns(table, write.read());
    List<Column> written = columns(table, write.written());
    for (Adjustment adjustment : write.additions()) {
      Addition addition =
          table.storage().mayCompute(adjustment.column()) ? Addition.of(row, adjustment) : null;
      if (addition != null) {
        additions.add(addition);
        read.remove(addition.column());
        written.remove(addition.column());
      }
    }
    Target partition = Target.of(table, row.partitionKey());
    List<Column> staticsRead = takeStatics(read);
    List<Column> staticsWritten = takeStatics(written);
    boolean inserts = write.operation() == BlindWrite.Operation.INSERT;
    if (inserts && write.checked()) {
      guards.add(Guard.absent(row));
    } else if (!inserts && (!read.isEmpty() || additions.isEmpty())) {
      guards.add(Guard.present(row, unchanged(read)));
    }
    if (!staticsRead.isEmpty()) {
      guards.add(new Guard(partition, Guard.Presence.EITHER, unchanged(staticsRead), true));
    }
    Stream.of(
            change(write.operation(), row, written),
            change(BlindWrite.Operation.UPDATE, partition, staticsWritten))
        .filter(Change::isPlainStatement)
        .forEach(changes::add);
  }

  private static List<Column> takeStatics(List<Column> columns) {
    List<Column> statics =
        columns.stream().filter(column -> column.role() == Column.Role.STATIC).toList();
    columns.removeAll(statics);
    return statics;
  }

  private static List<Condition> unchanged(List<Column> columns) {
    return columns.stream().map(column -> Condition.unchanged(column, standIn(0))).toList();
  }

  private static Change change(BlindWrite.Operation operation, Target row, List<Column> written) {
    Map<Column, @Nullable ByteBuffer> cells = new LinkedHashMap<>();
    written.forEach(column -> cells.put(column, standIn(0)));
    return new Change(row, Change.Operation.valueOf(operation.name()), cells);
  }

  private static Target row(Table table, int number) {
    return Target.of(table, Collections.nCopies(table.primaryKey().size(), standIn(number)));
  }

  private static List<Column> columns(Table table, BitSet indexes) {
    return table.columns().stream()
        .filter(column -> indexes.get(column.index()) && !column.isKey())
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Values are markers in the text, so any bytes do. Different numbers keep two rows apart. */
  private static ByteBuffer standIn(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(0, number);
  }
}
