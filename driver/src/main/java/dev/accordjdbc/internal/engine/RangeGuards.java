package dev.accordjdbc.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.data.Bound;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import dev.accordjdbc.internal.engine.commit.Condition;
import dev.accordjdbc.internal.engine.commit.Guard;
import dev.accordjdbc.internal.engine.commit.Target;
import dev.accordjdbc.internal.engine.read.RowCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a range holds the rows that were seen and no others, with reads of one row each: the
 * first row is the one seen, the next after it is the one seen, and after the last there is none.
 *
 * <p>A comparison of tuples goes by value, not by the table's order, so "after this row" is asked
 * one clustering column at a time.
 */
final class RangeGuards {
  private final RangeRead range;
  private final Table table;
  private final RowCodec codec;
  private final int fixed;
  private final BiFunction<RangeRead, List<Object>, List<Condition>> valuesOf;

  /** The function gives any further conditions on a row of the range. */
  RangeGuards(RangeRead range, BiFunction<RangeRead, List<Object>, List<Condition>> valuesOf) {
    this.range = range;
    this.valuesOf = valuesOf;
    table = range.table;
    codec = RowCodec.of(table);
    fixed = range.slice.prefix().size();
  }

  void forEach(Consumer<Guard> out) {
    List<List<Object>> keys = new ArrayList<>(range.keys);
    if (range.reversed) {
      Collections.reverse(keys);
    }
    if (keys.isEmpty()) {
      if (range.exhausted) {
        holdsNothing(whole(), out);
      }
      return;
    }
    List<Object> first = keys.get(0);
    boolean fromStart = range.exhausted || !range.reversed;
    out.accept(
        fromStart ? finds(whole(), first) : finds(Target.of(table, codec.encodeKey(first)), first));
    for (int i = 1; i < keys.size(); i++) {
      List<Object> previous = keys.get(i - 1);
      int level = firstDifference(previous, keys.get(i));
      nothingAfter(previous, level + 1, out);
      out.accept(finds(after(previous, level), keys.get(i)));
    }
    if (range.exhausted || range.reversed) {
      nothingAfter(keys.get(keys.size() - 1), fixed, out);
    }
  }

  /** No later row shares this many key columns with the given one. */
  private void nothingAfter(List<Object> key, int shared, Consumer<Guard> out) {
    for (int level = key.size() - 1; level >= shared; level--) {
      holdsNothing(after(key, level), out);
    }
  }

  /**
   * The server fails on a LET whose bounds leave no room for a row, and there is nothing to check.
   */
  private void holdsNothing(Target target, Consumer<Guard> out) {
    Target.Edge lower = target.lower();
    Target.Edge upper = target.upper();
    if (lower != null && upper != null) {
      Column column = table.primaryKey().get(target.key().size());
      int order =
          ServerOrder.of(column.type())
              .compare(
                  codec.decode(column.index(), lower.value()),
                  codec.decode(column.index(), upper.value()));
      if (order > 0 || (order == 0 && !(lower.inclusive() && upper.inclusive()))) {
        return;
      }
    }
    out.accept(Guard.absent(target));
  }

  private Guard finds(Target target, List<Object> key) {
    List<Condition> conditions = new ArrayList<>();
    List<ByteBuffer> bytes = codec.encodeKey(key);
    for (int i = target.key().size(); i < key.size(); i++) {
      conditions.add(Condition.unchanged(table.primaryKey().get(i), bytes.get(i)));
    }
    conditions.addAll(valuesOf.apply(range, key));
    return Guard.present(target, conditions);
  }

  private Target whole() {
    return new Target(
        table,
        codec.encodeKey(range.slice.prefix()),
        edge(range.slice.lower()),
        edge(range.slice.upper()));
  }

  /** The rows that agree with the key before this column, and come later in it. */
  private Target after(List<Object> key, int level) {
    List<ByteBuffer> bytes = codec.encodeKey(key);
    List<ByteBuffer> prefix = List.copyOf(bytes.subList(0, level));
    Target.Edge start = new Target.Edge(bytes.get(level), false);
    return table.primaryKey().get(level).descending()
        ? new Target(table, prefix, level == fixed ? edge(range.slice.lower()) : null, start)
        : new Target(table, prefix, start, level == fixed ? edge(range.slice.upper()) : null);
  }

  private Target.@Nullable Edge edge(@Nullable Bound bound) {
    return bound == null
        ? null
        : new Target.Edge(
            requireNonNull(codec.encode(table.primaryKey().get(fixed).index(), bound.value())),
            bound.inclusive());
  }

  private int firstDifference(List<Object> a, List<Object> b) {
    int level = fixed;
    while (ServerOrder.of(table.primaryKey().get(level).type()).compare(a.get(level), b.get(level))
        == 0) {
      level++;
    }
    return level;
  }
}
