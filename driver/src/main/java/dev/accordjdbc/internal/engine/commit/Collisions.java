package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.cluster.codec.Codec;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works around the server's check for duplicate writes, which ignores the table: it refuses a block
 * that sets a column of one name, under one key, in two tables. Additions and copies escape it,
 * unless the column is static.
 */
final class Collisions {
  private record Spot(List<ByteBuffer> key, String column, Column.Role role) {}

  private final CommitPlan plan;

  /** Of each set of colliding cells, all but the first. */
  private final Map<Target, List<Column>> colliding = new HashMap<>();

  Collisions(CommitPlan plan) {
    this.plan = plan;
    if (plan.changes().stream().map(change -> change.target().table()).distinct().count() < 2) {
      return;
    }
    Map<Spot, Table> taken = new HashMap<>();
    // What cannot be staged claims its spot first.
    for (boolean stageable : new boolean[] {false, true}) {
      for (Change change : plan.changes()) {
        for (Column column : change.cells().keySet()) {
          if (canStage(change.target(), column) == stageable) {
            claim(taken, change.target(), column);
          }
        }
      }
    }
  }

  private void claim(Map<Spot, Table> taken, Target target, Column column) {
    Table first =
        taken.putIfAbsent(new Spot(target.key(), column.name(), column.role()), target.table());
    if (first == null) {
      return;
    }
    if (!canStage(target, column)) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra cannot commit writes to both "
              + first
              + " and "
              + target.table()
              + " here: the rows have the same key, and both set a column named "
              + column.name()
              + " that is static, holds a tuple or user-defined type, or has a CHECK of Cassandra's own."
              + " Rename one of the columns, or use different keys."
              + " Nothing was written.");
    }
    colliding.computeIfAbsent(target, key -> new ArrayList<>()).add(column);
  }

  private static boolean canStage(Target target, Column column) {
    return column.role() != Column.Role.STATIC
        && Staging.takes(column.type())
        && target.table().storage().mayCompute(column);
  }

  boolean exist() {
    return !colliding.isEmpty();
  }

  /** The same plan without collisions. Values that must be copied are put on the stage. */
  CommitPlan resolve(Staging.Stage stage) {
    Map<Target, Guard> guardOf = new HashMap<>();
    plan.guards().forEach(guard -> guardOf.put(guard.target(), guard));
    List<Change> changes = new ArrayList<>();
    List<Addition> additions = new ArrayList<>(plan.additions());
    for (Change change : plan.changes()) {
      Map<Column, @Nullable ByteBuffer> cells = new LinkedHashMap<>(change.cells());
      Map<Column, Change.Copy> copies = new LinkedHashMap<>();
      for (Column column : colliding.getOrDefault(change.target(), List.of())) {
        ByteBuffer value = cells.remove(column);
        Addition addition = asAddition(guardOf.get(change.target()), column, value);
        if (addition != null) {
          additions.add(addition);
        } else {
          copies.put(column, stage.put(column.type(), value));
        }
      }
      changes.add(new Change(change.target(), change.operation(), cells, copies));
    }
    List<Guard> guards = new ArrayList<>(plan.guards());
    guards.addAll(stage.guards());
    return new CommitPlan(guards, changes, additions);
  }

  /** An integer whose old value is guarded, as a version is, needs no staging. */
  private static @Nullable Addition asAddition(
      @Nullable Guard guard, Column column, @Nullable ByteBuffer value) {
    if (guard == null || !column.type().kind().isInteger()) {
      return null;
    }
    Codec codec = Codecs.of(column.type());
    for (Condition condition : guard.conditions()) {
      if (condition.column().equals(column) && condition.operator() == Condition.Operator.EQUAL) {
        Object before = codec.decode(condition.value());
        Object after = codec.decode(value);
        return before == null || after == null
            ? null
            : Addition.of(
                guard.target(),
                new Adjustment(
                    column,
                    Addition.decimal(after).subtract(Addition.decimal(before)),
                    null,
                    null));
      }
    }
    return null;
  }
}
