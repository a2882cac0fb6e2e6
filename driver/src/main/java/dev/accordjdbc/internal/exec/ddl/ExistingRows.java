package dev.accordjdbc.internal.exec.ddl;

import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import dev.accordjdbc.internal.catalog.Pause;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.commit.LaneRetirement;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.engine.read.StoredRows;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.StatementContext;
import dev.accordjdbc.internal.options.Option;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Goes through the rows that a table holds when a new rule is put on it, in constant memory. */
final class ExistingRows {
  private static final int PAGE = 1_000;
  private static final int LARGEST_BATCH = 100;

  /** Time for writers that use no lane to hear of a new rule, and for their writes to land. */
  private static final Duration NOTICE = Duration.ofSeconds(1);

  /** The same for an empty table, which is unlikely to have writers. */
  private static final Duration SHORT_NOTICE = Duration.ofMillis(100);

  private final Schema schema;
  private final TableName name;

  ExistingRows(Schema schema, TableName name) {
    this.schema = schema;
    this.name = name;
  }

  boolean isEmpty() {
    return scan(schema.table(name), new BitSet(), false).next() == null;
  }

  /** Call it between publishing a rule and reading the rows, so that none slips between the two. */
  ExistingRows afterNotice() {
    Table table = schema.table(name);
    if (table.storage().isAccord()) {
      List<TableName> bound =
          new ArrayList<>(ConstraintChanges.parentsOf(table.definition().constraints()));
      bound.add(name);
      LaneRetirement.retireAll(
          schema.session().cluster(),
          bound.stream().map(TableName::keyspace).collect(toSet()),
          schema.call());
    }
    Pause.of(isEmpty() ? SHORT_NOTICE : NOTICE, schema.call());
    return this;
  }

  /** Tests whole rows. */
  void check(BiConsumer<@Nullable Object[], Context> test) {
    Table table = schema.table(name);
    BitSet all = new BitSet();
    all.set(0, table.columns().size());
    inBatches(table, all, PAGE, (rows, context) -> rows.forEach(row -> test.accept(row, context)));
  }

  /** Hands over the keys, a few for each transaction. The work may be repeated on a conflict. */
  void change(BiConsumer<List<List<Object>>, StatementContext> work) {
    Table table = schema.table(name);
    int fitting = Math.max(1, schema.session().settings().get(Option.MAX_TRANSACTION_ROWS) / 5);
    int size = table.storage().isAccord() ? Math.min(LARGEST_BATCH, fitting) : 1;
    inBatches(
        table,
        new BitSet(),
        size,
        (rows, context) -> work.accept(rows.stream().map(table::keyOf).toList(), context));
  }

  private void inBatches(
      Table table,
      BitSet columns,
      int size,
      BiConsumer<List<@Nullable Object[]>, StatementContext> work) {
    RowCursor cursor = scan(table, columns, true);
    List<@Nullable Object[]> batch = new ArrayList<>();
    for (@Nullable Object[] row = cursor.next();
        row != null || !batch.isEmpty();
        row = row == null ? null : cursor.next()) {
      if (row != null && table.keyOf(row).size() == table.primaryKey().size()) {
        batch.add(row);
      }
      if (batch.size() == size || row == null) {
        schema.keepLocks();
        schema
            .session()
            .separately(
                schema.call(),
                context -> {
                  work.accept(batch, context);
                  return true;
                });
        batch.clear();
      }
    }
  }

  private RowCursor scan(Table table, BitSet columns, boolean toTheEnd) {
    Session session = schema.session();
    ServerReader reader =
        ServerReader.Source.of(session.cluster()).reader(table, columns, ConsistencyLevel.QUORUM);
    StoredRows rows =
        reader.scan(
            List.of(),
            new ServerReader.Paging(
                schema.call(), PAGE, toTheEnd ? TableRead.NO_LIMIT : 1, toTheEnd));
    return () -> {
      @Nullable ByteBuffer[] cells = rows.next();
      return cells == null ? null : reader.codec().decode(cells);
    };
  }
}
