package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers plans into one, where that means the same as committing them one after another. No plan
 * may write a partition that another reads or writes, unless both only add to numbers in it.
 */
final class Merger {
  /** The server's time to apply a block grows with the square of its writes. */
  private static final int MOST_ROWS = 64;

  private static final int MOST_MARKERS = 8_000;
  private static final long MOST_BYTES = 256 * 1024;

  /** What a plan does to a partition. */
  enum Use {
    READ,
    ADD,
    WRITE
  }

  /** By name, since a schema change gives the same cell another definition. */
  private record Cell(TableName table, List<ByteBuffer> key, String column) {
    static Cell of(Addition addition) {
      Target row = addition.target();
      return new Cell(row.table().name(), row.key(), addition.column().name());
    }
  }

  private final Map<List<ByteBuffer>, Use> uses = new HashMap<>();
  private final List<Guard> guards = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private final Map<Cell, Addition> additions = new LinkedHashMap<>();
  private int plans;
  private int rows;
  private int markers;
  private long bytes;

  /**
   * By partition key whatever the table, since the server's check for duplicates ignores it too.
   */
  static Map<List<ByteBuffer>, Use> footprint(CommitPlan plan) {
    Map<List<ByteBuffer>, Use> uses = new HashMap<>();
    plan.guards().forEach(guard -> note(uses, guard.target(), Use.READ));
    plan.changes().forEach(change -> note(uses, change.target(), Use.WRITE));
    for (Addition addition : plan.additions()) {
      // 1.0 and 1.00 name one row, which two additions would then each start from.
      boolean oneName =
          addition.target().table().clustering().stream()
              .allMatch(column -> ServerOrder.hasOneEncoding(column.type()));
      note(uses, addition.target(), oneName ? Use.ADD : Use.WRITE);
    }
    return uses;
  }

  private static void note(Map<List<ByteBuffer>, Use> uses, Target target, Use use) {
    uses.merge(target.partitionKey(), use, (a, b) -> a == b ? a : Use.WRITE);
  }

  /** Takes the plan in if it fits, which the first always does. */
  boolean add(CommitPlan plan, CommitPlan.Size size, Map<List<ByteBuffer>, Use> footprint) {
    if (plans > 0 && (!hasRoomFor(size) || clashes(footprint))) {
      return false;
    }
    List<Addition> sums = new ArrayList<>(plan.additions().size());
    for (Addition addition : plan.additions()) {
      Addition earlier = additions.get(Cell.of(addition));
      if (earlier != null && earlier.target().table() != addition.target().table()) {
        return false;
      }
      Addition sum = earlier == null ? addition : earlier.then(addition);
      if (sum == null) {
        return false;
      }
      sums.add(sum);
    }
    int cells = additions.size();
    sums.forEach(sum -> additions.put(Cell.of(sum), sum));
    guards.addAll(plan.guards());
    changes.addAll(plan.changes());
    uses.putAll(footprint);
    plans++;
    rows += size.rows() - (sums.size() - (additions.size() - cells));
    markers += size.markers();
    bytes += size.bytes();
    return true;
  }

  CommitPlan merged() {
    return new CommitPlan(guards, changes, new ArrayList<>(additions.values()));
  }

  boolean isFull() {
    return rows >= MOST_ROWS;
  }

  boolean hasRoomFor(CommitPlan.Size size) {
    return rows + size.rows() <= MOST_ROWS
        && markers + size.markers() <= MOST_MARKERS
        && bytes + size.bytes() <= MOST_BYTES;
  }

  private boolean clashes(Map<List<ByteBuffer>, Use> footprint) {
    for (Map.Entry<List<ByteBuffer>, Use> entry : footprint.entrySet()) {
      Use other = uses.get(entry.getKey());
      if (other != null && (other != entry.getValue() || other == Use.WRITE)) {
        return true;
      }
    }
    return false;
  }
}
