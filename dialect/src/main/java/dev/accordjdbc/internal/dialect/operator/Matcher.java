package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.RowKeys;
import dev.accordjdbc.internal.dialect.expr.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins rows of one side, which it holds in a hash table, with a stream of the other side. */
final class Matcher implements RowCursor {
  private static final class Held {
    final @Nullable Object[] row;
    boolean matched;

    Held(@Nullable Object[] row) {
      this.row = row;
    }
  }

  private final JoinRule rule;
  private final boolean holdsLeft;
  private final RowCursor stream;
  private final Run run;
  private final List<Held> held = new ArrayList<>();
  private final Map<Object, List<Held>> byKey = new HashMap<>();

  private @Nullable Object @Nullable [] current;
  private boolean currentMatched;
  private Iterator<Held> candidates = Collections.emptyIterator();

  /** Set when the stream has ended. */
  private @Nullable Iterator<Held> leftovers;

  Matcher(
      JoinRule rule, boolean holdsLeft, List<@Nullable Object[]> rows, RowCursor stream, Run run) {
    this.rule = rule;
    this.holdsLeft = holdsLeft;
    this.stream = stream;
    this.run = run;
    for (@Nullable Object[] row : rows) {
      Held entry = new Held(row);
      held.add(entry);
      Object key = key(row, holdsLeft);
      if (key != null) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(entry);
      }
    }
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    while (leftovers == null) {
      var streamed = current;
      if (streamed != null) {
        var joined = nextMatch(streamed);
        if (joined != null) {
          return joined;
        }
        current = null;
        if (!currentMatched && keeps(!holdsLeft)) {
          return streamed;
        }
      }
      advance();
    }
    while (leftovers.hasNext()) {
      Held entry = leftovers.next();
      if (!entry.matched) {
        return entry.row;
      }
    }
    return null;
  }

  private void advance() {
    run.context().checkAlive();
    var row = byKey.isEmpty() && !keeps(!holdsLeft) ? null : stream.next();
    if (row == null) {
      leftovers = keeps(holdsLeft) ? held.iterator() : Collections.emptyIterator();
      return;
    }
    Object key = key(row, !holdsLeft);
    current = row;
    currentMatched = false;
    candidates = (key == null ? List.<Held>of() : byKey.getOrDefault(key, List.of())).iterator();
  }

  private @Nullable Object @Nullable [] nextMatch(@Nullable Object[] streamed) {
    while (candidates.hasNext()) {
      Held entry = candidates.next();
      @Nullable Object[] joined =
          holdsLeft ? rule.merge(entry.row, streamed) : rule.merge(streamed, entry.row);
      if (Exprs.allHold(rule.conditions(), joined, run)) {
        entry.matched = true;
        currentMatched = true;
        return joined;
      }
    }
    return null;
  }

  private boolean keeps(boolean left) {
    return left ? rule.keepsLeft() : rule.keepsRight();
  }

  private @Nullable Object key(@Nullable Object[] row, boolean left) {
    return RowKeys.forEquality(Exprs.evalAll(left ? rule.leftKeys() : rule.rightKeys(), row, run));
  }

  @Override
  public void close() {
    stream.close();
  }
}
