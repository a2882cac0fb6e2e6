package dev.accordjdbc.internal.engine.commit;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Levels;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.read.RowCodec;
import dev.accordjdbc.internal.engine.read.ServerReader;
import dev.accordjdbc.internal.engine.read.StoredRows;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Commits to one partition of a table without Accord, as one LWT or conditional batch. */
final class LwtCommitter implements Committer {
  private final Settings settings;
  private final Requests requests;
  private final ServerReader.Source readers;

  LwtCommitter(Cluster cluster) {
    settings = cluster.settings();
    requests = Requests.of(cluster);
    readers = ServerReader.Source.of(cluster);
  }

  @Override
  public Verdict commit(Order order, Call call, AccordListener listener) {
    CommitPlan plan = order.plan();
    if (!plan.writes()) {
      return confirm(plan, call);
    }
    List<Guard> guards = new ArrayList<>();
    for (Guard guard : plan.guards()) {
      Guard proving = provingPresence(guard, call);
      if (proving == null) {
        return new Verdict.Refused(List.of());
      }
      guards.add(proving);
    }
    LwtBatch batch = new LwtBatch(guards, plan.changes());
    AsyncResultSet result =
        requests.write(
            statement(batch.statements(), call)
                .setConsistencyLevel(Levels.atLeastQuorum(settings, false))
                .setSerialConsistencyLevel(settings.get(Option.SERIAL_CONSISTENCY)),
            call);
    if (!result.wasApplied()) {
      return new Verdict.Refused(List.of());
    }
    AccordListener.CommitPath path =
        batch.isConditional() ? AccordListener.CommitPath.LWT : AccordListener.CommitPath.BLIND;
    return new Verdict.Applied(path, batch.toString(), 1);
  }

  private Statement<?> statement(List<Request> parts, Call call) {
    List<BatchableStatement<?>> bound = new ArrayList<>(parts.size());
    for (Request part : parts) {
      bound.add(
          Requests.bind(requests.prepare(part.text().toString(), call), part.values()).build());
    }
    return bound.size() == 1 ? bound.get(0) : BatchStatement.newInstance(BatchType.UNLOGGED, bound);
  }

  /**
   * {@code IF c = null} also passes on a missing row, and cannot be mixed with IF EXISTS. So a
   * guard of NULLs alone gets one more condition, on any column that holds a value. Null if the row
   * is gone.
   */
  private @Nullable Guard provingPresence(Guard guard, Call call) {
    if (guard.presence() != Guard.Presence.PRESENT
        || guard.conditions().isEmpty()
        || guard.conditionsImplyRow()) {
      return guard;
    }
    Table table = guard.target().table();
    BitSet regulars = RowCodec.of(table).regulars();
    ServerReader reader = readers.reader(table, regulars, Levels.atLeastQuorum(settings, false));
    @Nullable ByteBuffer[] stored = call.await(reader.rows(List.of(guard.target().key())).get(0));
    if (stored == null || !guard.holds(stored)) {
      return null;
    }
    for (int i = regulars.nextSetBit(0); i >= 0; i = regulars.nextSetBit(i + 1)) {
      if (stored[i] != null && !guard.columns().get(i)) {
        List<Condition> conditions = new ArrayList<>(guard.conditions());
        conditions.add(new Condition(table.columns().get(i), Condition.Operator.NOT_NULL, null));
        return new Guard(guard.target(), guard.presence(), conditions, guard.required());
      }
    }
    if (guard.required()) {
      throw Failure.NOT_SUPPORTED.because(
          "The transaction relies on a NULL in a row of "
              + table
              + " whose columns are all NULL, and an LWT cannot tell such a row from a deleted one."
              + " Keep a column that is never NULL, such as a version, or move the table to Accord."
              + " Nothing was written.");
    }
    return guard;
  }

  /** Checks a transaction that wrote nothing, with one serial read. */
  private Verdict confirm(CommitPlan plan, Call call) {
    Table table = plan.anchor().table();
    BitSet columns = new BitSet();
    plan.guards().forEach(guard -> columns.or(guard.columns()));
    ServerReader reader = readers.reader(table, columns, settings.get(Option.SERIAL_CONSISTENCY));
    List<List<ByteBuffer>> keys =
        plan.guards().stream().map(Guard::target).filter(Target::isRow).map(Target::key).toList();
    Map<List<ByteBuffer>, @Nullable ByteBuffer[]> found = new HashMap<>();
    StoredRows rows = reader.rowsOfPartition(keys, plan.anchor().partitionKey(), call);
    for (var row = rows.next(); row != null; row = rows.next()) {
      found.put(reader.codec().encodeKey(reader.codec().decodeKey(row)), row);
      found.put(plan.anchor().partitionKey(), row);
    }
    List<Verdict.Breach> breaches =
        plan.guards().stream()
            .map(guard -> new Verdict.Breach(guard, found.get(guard.target().key())))
            .filter(breach -> !breach.guard().holds(breach.found()))
            .toList();
    return breaches.isEmpty()
        ? new Verdict.Applied(AccordListener.CommitPath.LWT, "a serial read of " + table, 1)
        : new Verdict.Refused(breaches);
  }
}
