package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.dialect.schema.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What must be true of one target for a commit to apply.
 *
 * @param required false if a commit that cannot express it may go ahead without it
 */
public record Guard(
    Target target, Presence presence, List<Condition> conditions, boolean required) {
  /** Whether the target must find a row. */
  public enum Presence {
    PRESENT,
    ABSENT,
    /** For static values, which need no row. */
    EITHER
  }

  public static Guard present(Target target, List<Condition> conditions) {
    return new Guard(target, Presence.PRESENT, conditions, true);
  }

  public static Guard absent(Target target) {
    return new Guard(target, Presence.ABSENT, List.of(), true);
  }

  /** Whether some condition could not hold without the row. */
  boolean conditionsImplyRow() {
    for (Condition condition : conditions) {
      if (condition.forBlock().operator() != Condition.Operator.IS_NULL) {
        return true;
      }
    }
    return false;
  }

  /** The whole guard as tests of cells. */
  List<Condition> asConditions() {
    List<Condition> all = new ArrayList<>(conditions.size() + 1);
    conditions.forEach(condition -> all.add(condition.forBlock()));
    if (presence == Presence.ABSENT) {
      all.add(new Condition(witness(), Condition.Operator.IS_NULL, null));
    } else if (presence == Presence.PRESENT && !conditionsImplyRow()) {
      all.add(new Condition(witness(), Condition.Operator.NOT_NULL, null));
    }
    return all;
  }

  /** Whether it is true of this stored row, or of none. */
  public boolean holds(@Nullable ByteBuffer @Nullable [] stored) {
    for (Condition condition : asConditions()) {
      if (!condition.holds(stored == null ? null : stored[condition.column().index()])) {
        return false;
      }
    }
    return true;
  }

  public BitSet columns() {
    BitSet columns = new BitSet();
    conditions.forEach(condition -> columns.set(condition.column().index()));
    return columns;
  }

  /** Static values alone make a partition key look present, so a clustering column is asked. */
  private Column witness() {
    List<Column> key = target.table().primaryKey();
    return key.get(key.size() - 1);
  }
}
