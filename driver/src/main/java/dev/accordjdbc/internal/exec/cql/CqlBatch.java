package dev.accordjdbc.internal.exec.cql;

import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.commit.BlindWriter;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Sends the plain CQL writes of a JDBC batch many at once, with the effect of their order. The
 * server orders by its clock, so a write waits for any earlier one that could touch the same cells.
 */
public final class CqlBatch {
  private static final int MOST_AT_ONCE = 5_000;

  private final Session session;
  private final Call call;
  private final Consumer<Result.Count> counts;
  private final List<PlainWrite> waiting = new ArrayList<>();
  private Footprint footprint = new Footprint();

  public CqlBatch(Session session, Call call, Consumer<Result.Count> counts) {
    this.session = session;
    this.call = call;
    this.counts = counts;
  }

  /** Takes the statement if it is a plain CQL write. */
  public boolean add(Command command, Invocation invocation) {
    PlainWrite write =
        command instanceof CqlChange change ? change.plainWrite(session, invocation) : null;
    if (write == null) {
      return false;
    }
    if (waiting.size() == MOST_AT_ONCE || !joins(write)) {
      send();
      write.places().forEach(footprint::add);
    }
    waiting.add(write);
    return true;
  }

  private boolean joins(PlainWrite write) {
    return !waiting.isEmpty()
        && waiting.get(0).adds() == write.adds()
        && (write.adds() || write.places().stream().allMatch(footprint::add));
  }

  /** Writes all that waits, and hands over its counts. */
  public void send() {
    if (waiting.isEmpty()) {
      return;
    }
    List<PlainWrite> writes = List.copyOf(waiting);
    waiting.clear();
    footprint = new Footprint();
    BlindWriter.togetherOrInTurn(writes, this::sendTogether);
  }

  private void sendTogether(List<PlainWrite> writes) {
    BlindWriter writer = new BlindWriter(session.cluster(), call);
    List<Statement<?>> requests = new ArrayList<>();
    Map<Table, List<BatchableStatement<?>>> sharing = new HashMap<>();
    // Two additions to one counter may overtake each other, but go in different requests.
    Footprint counters = new Footprint();
    for (PlainWrite write : writes) {
      if (write.shares()
          && (!write.adds() || counters.add(write.places().get(0)))
          && write.request() instanceof BatchableStatement<?> request) {
        sharing
            .computeIfAbsent(write.places().get(0).table(), table -> new ArrayList<>())
            .add(request);
      } else {
        requests.add(write.request());
      }
    }
    sharing.forEach((table, statements) -> requests.addAll(writer.bundle(statements, table)));
    writer.sendAll(requests);
    writes.forEach(write -> counts.accept(new Result.Count(write.count(), null)));
  }
}
