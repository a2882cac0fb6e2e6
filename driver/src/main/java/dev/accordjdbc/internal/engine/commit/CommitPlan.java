package dev.accordjdbc.internal.engine.commit;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that one commit checks and writes. */
public record CommitPlan(List<Guard> guards, List<Change> changes, List<Addition> additions) {
  public boolean writes() {
    return !changes.isEmpty() || !additions.isEmpty();
  }

  /** The guards with those of the additions. */
  public List<Guard> allGuards() {
    if (additions.isEmpty()) {
      return guards;
    }
    List<Guard> all = new ArrayList<>(guards);
    additions.forEach(addition -> all.add(addition.guard()));
    return all;
  }

  /** The first row written, or else the first checked. */
  public Target anchor() {
    return changes.isEmpty()
        ? (additions.isEmpty() ? guards.get(0).target() : additions.get(0).target())
        : changes.get(0).target();
  }

  /** How much it asks of the server. The bytes are those of its keys and values. */
  public record Size(int rows, int markers, long bytes) {}

  public Size size() {
    Set<Target> rows = new HashSet<>();
    List<@Nullable ByteBuffer> values = new ArrayList<>();
    for (Guard guard : allGuards()) {
      Target target = guard.target();
      rows.add(target);
      values.addAll(target.key());
      values.add(target.lower() == null ? null : target.lower().value());
      values.add(target.upper() == null ? null : target.upper().value());
      guard.conditions().forEach(condition -> values.add(condition.value()));
    }
    for (Change change : changes) {
      rows.add(change.target());
      values.addAll(change.target().key());
      values.addAll(change.cells().values());
      if (!change.copies().isEmpty()) {
        values.addAll(change.target().key());
      }
    }
    for (Addition addition : additions) {
      values.addAll(addition.target().key());
      values.add(null);
    }
    long bytes = 0;
    for (ByteBuffer value : values) {
      bytes += value == null ? 0 : value.remaining();
    }
    return new Size(rows.size(), values.size(), bytes);
  }
}
