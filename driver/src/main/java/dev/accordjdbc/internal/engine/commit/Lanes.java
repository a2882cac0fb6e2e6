package dev.accordjdbc.internal.engine.commit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.internal.catalog.SchemaWatch;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * The rows that record which block last applied. A block owns its lane while it is in flight, and
 * applies only if the lane still holds the id of the block before it, and has not been retired.
 */
final class Lanes {
  static final String TABLE = "accord_jdbc_lanes_v1";
  static final String COLUMNS = "aj_lane uuid PRIMARY KEY, aj_attempt uuid, aj_open boolean";
  static final String OPEN = "aj_open";

  private static final ByteBuffer TRUE = ByteBuffer.wrap(new byte[] {1});

  /** Well inside the age at which another client would sweep it. */
  private static final Duration IDLE_LIMIT = Duration.ofMinutes(10);

  /**
   * A lane, and the id that it is known to hold.
   *
   * @param generation the oldest definitions that a commit on it may rest on: see {@link
   *     LaneRetirement}
   */
  record Lane(Target row, Column column, Column open, long generation, ByteBuffer holds) {
    /** The plan, made to depend on this lane and to leave the given id in it. */
    CommitPlan carrying(CommitPlan plan, ByteBuffer attempt) {
      List<Guard> guards = new ArrayList<>(plan.guards());
      guards.add(
          Guard.present(
              row,
              List.of(
                  Condition.unchanged(column, holds),
                  new Condition(open, Condition.Operator.NOT_NULL, null))));
      List<Change> changes = new ArrayList<>(plan.changes());
      changes.add(new Change(row, Change.Operation.UPDATE, Map.of(column, attempt)));
      return new CommitPlan(guards, changes, plan.additions());
    }

    @Nullable ByteBuffer foundBy(Block.Reply reply) {
      return reply.cell(row, column);
    }

    /** False if the block found it swept or retired. */
    boolean wasUsable(Block.Reply reply) {
      return holds.equals(foundBy(reply)) && reply.cell(row, open) != null;
    }

    Lane holding(ByteBuffer attempt) {
      return new Lane(row, column, open, generation, attempt);
    }
  }

  private final Table table;
  private final Column attemptColumn;
  private final Column openColumn;
  private final SchemaWatch schema;
  private final Requests requests;
  private final Housekeeping housekeeping;
  private final Deque<Lane> idle = new ConcurrentLinkedDeque<>();

  Lanes(Cluster cluster, Table table) {
    this.table = table;
    attemptColumn = requireNonNull(table.column("aj_attempt"));
    openColumn = requireNonNull(table.column(OPEN));
    schema = SchemaWatch.of(cluster);
    requests = Requests.of(cluster);
    housekeeping = Housekeeping.of(cluster);
  }

  CompletableFuture<Lane> take() {
    for (Lane lane = idle.poll(); lane != null; lane = idle.poll()) {
      if (!Stamps.isOlder(lane.holds(), IDLE_LIMIT)) {
        return CompletableFuture.completedFuture(lane);
      }
      discard(lane);
    }
    return create();
  }

  void release(Lane lane) {
    idle.push(lane);
  }

  /** For a lane on which no block can apply any more, and that nobody needs to ask about. */
  void discard(Lane lane) {
    housekeeping.delete(table, lane.row().key().get(0));
  }

  void discardIdle() {
    for (Lane lane = idle.poll(); lane != null; lane = idle.poll()) {
      discard(lane);
    }
  }

  /** Sent once under a new key: a second copy that came late would reset a lane in use. */
  private CompletableFuture<Lane> create() {
    ByteBuffer id = Stamps.nextBytes();
    Target row = Target.of(table, List.of(id));
    Request request = new Request();
    new Change(row, Change.Operation.UPDATE, Map.of(attemptColumn, id, openColumn, TRUE))
        .write(request);
    SimpleStatement statement =
        SimpleStatement.newInstance(request.text().toString(), request.values().toArray())
            .setConsistencyLevel(ConsistencyLevel.QUORUM)
            .setNode(requests.coordinator(true))
            .setIdempotent(false);
    return requests
        .send(statement)
        // Only now: a retirement that missed the new row had published its rule before this.
        .thenCompose(created -> schema.catchUp(created.getExecutionInfo().getCoordinator()))
        .thenApply(
            generation -> {
              housekeeping.sweep(table, attemptColumn);
              return new Lane(row, attemptColumn, openColumn, generation, id);
            });
  }
}
