package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.function.AggregateFunction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one partition in a window's order, and a window function's value for each. */
final class WindowPartition {
  /** Aggregates that give the same in any order of their rows. */
  private static final Set<String> REVERSIBLE = Set.of("count", "sum", "avg", "min", "max");

  private final WindowCall window;
  private final Run run;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final List<@Nullable Object[]> sortKeys = new ArrayList<>();
  private final Comparator<@Nullable Object[]> keyOrder;
  private final int size;

  /** For each row, the number of its group of peers. */
  private final int[] groups;

  /** For each group of peers its first row, and after the last group the number of rows. */
  private final int[] groupStarts;

  private final int groupCount;

  WindowPartition(WindowCall window, List<@Nullable Object[]> members, Run run) {
    this.window = window;
    this.run = run;
    size = members.size();
    List<Expr> keyValues = SortKey.values(window.order());
    List<@Nullable Object[]> keys = new ArrayList<>();
    members.forEach(row -> keys.add(Exprs.evalAll(keyValues, row, run)));
    keyOrder = SortKey.comparator(SortKey.stored(window.order(), 0), run);
    Comparator<Integer> order = Comparator.comparing(keys::get, keyOrder);
    List<Integer> sorted = IntStream.range(0, size).boxed().sorted(order).toList();
    groups = new int[size];
    groupStarts = new int[size + 1];
    int count = 0;
    for (int i = 0; i < size; i++) {
      rows.add(members.get(sorted.get(i)));
      sortKeys.add(keys.get(sorted.get(i)));
      if (i == 0 || order.compare(sorted.get(i - 1), sorted.get(i)) != 0) {
        groupStarts[count++] = i;
      }
      groups[i] = count - 1;
    }
    groupStarts[count] = size;
    groupCount = count;
  }

  @Nullable Object[] row(int index) {
    return rows.get(index);
  }

  /** The values of a ranking or offset function. */
  @Nullable Object[] positional() {
    @Nullable Object[] results = new Object[size];
    for (int i = 0; i < size; i++) {
      results[i] = positional(i);
    }
    return results;
  }

  private @Nullable Object positional(int i) {
    return switch (window.call().name()) {
      case "row_number" -> Long.valueOf(i + 1L);
      case "rank" -> Long.valueOf(groupStarts[groups[i]] + 1L);
      case "dense_rank" -> Long.valueOf(groups[i] + 1L);
      case "percent_rank" -> Double.valueOf(groupStarts[groups[i]] / Math.max(1.0, size - 1.0));
      case "cume_dist" -> Double.valueOf(groupStarts[groups[i] + 1] / (double) size);
      case "ntile" -> tile(i);
      case "lag" -> neighbour(i, -1);
      case "lead" -> neighbour(i, 1);
      case "first_value" -> inFrame(i, frameStart(i));
      case "last_value" -> inFrame(i, frameEnd(i) - 1);
      case "nth_value" -> {
        Long n = positive(argument(1, i));
        yield n == null ? null : inFrame(i, frameStart(i) + Math.min(n - 1, size));
      }
      default -> throw new IllegalStateException(window.call().name());
    };
  }

  /** The first tiles take one row more than the others. */
  private @Nullable Long tile(int i) {
    Long tiles = positive(argument(0, i));
    if (tiles == null) {
      return null;
    }
    long small = size / tiles;
    long inLarge = (size % tiles) * (small + 1);
    return 1 + (i < inLarge ? i / (small + 1) : size % tiles + (i - inLarge) / small);
  }

  private @Nullable Object neighbour(int i, int direction) {
    int count = window.call().arguments().size();
    Object distance = count > 1 ? argument(1, i) : Long.valueOf(1);
    if (distance == null) {
      return null;
    }
    long other = i + direction * Math.max(-size, Math.min(size, (Long) distance));
    if (other >= 0 && other < size) {
      return argument(0, (int) other);
    }
    return count > 2 ? argument(2, i) : null;
  }

  private @Nullable Object inFrame(int i, long other) {
    return other >= frameStart(i) && other < frameEnd(i) ? argument(0, (int) other) : null;
  }

  private @Nullable Object argument(int argument, int row) {
    return window.call().arguments().get(argument).eval(rows.get(row), run);
  }

  private @Nullable Long positive(@Nullable Object count) {
    if (count != null && (Long) count <= 0) {
      throw Failure.INVALID_ARGUMENT.because(window.call().name() + " needs a count above 0.");
    }
    return (Long) count;
  }

  /** The values of an aggregate. A frame that only grows from row to row is added to. */
  @Nullable Object[] aggregated(AggregateFunction function) {
    boolean backwards = window.end().isLastRow() && REVERSIBLE.contains(window.call().name());
    @Nullable Object[] results = new Object[size];
    Run.Holding holding = run.hold("A window function");
    AggregateCall.Tally tally = null;
    Object result = null;
    int from = 0;
    int to = 0;
    for (int step = 0; step < size; step++) {
      run.context().checkAlive();
      int i = backwards ? size - 1 - step : step;
      int start = frameStart(i);
      int end = Math.max(start, frameEnd(i));
      boolean changed = tally == null || start != from || end != to;
      if (tally == null || (backwards ? end != to : start != from)) {
        holding.release();
        tally = window.call().new Tally(function, holding);
        from = start;
        to = start;
      }
      while (from > start) {
        tally.add(rows.get(--from), run);
      }
      while (to < end) {
        tally.add(rows.get(to++), run);
      }
      result = changed ? tally.result(run) : result;
      results[i] = result;
    }
    holding.release();
    return results;
  }

  private int frameStart(int i) {
    return boundary(window.start(), i, 0);
  }

  private int frameEnd(int i) {
    return boundary(window.end(), i, 1);
  }

  /** The first row of the row or group that the edge names, or of the one after it. */
  private int boundary(WindowCall.Edge edge, int i, int after) {
    if (edge.reach() != null) {
      return boundaryAt(edge.reach(), i, after);
    }
    long distance =
        edge.distance() == null ? size : Math.min(size, Page.count(edge.distance(), size, run));
    long unit = (window.countsRows() ? i : groups[i]) + edge.direction() * distance + after;
    int bounded = (int) Math.max(0, Math.min(window.countsRows() ? size : groupCount, unit));
    return window.countsRows() ? bounded : groupStarts[bounded];
  }

  /** The first row whose key is at the reach, or beyond it. A NULL key reaches only its peers. */
  private int boundaryAt(Expr reach, int i, int after) {
    @Nullable Object[] edge = {reach.eval(sortKeys.get(i), run)};
    if (edge[0] == null && sortKeys.get(i)[0] != null) {
      throw Failure.INVALID_ARGUMENT.because("The distance of RANGE may not be NULL.");
    }
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (Integer.signum(keyOrder.compare(sortKeys.get(middle), edge)) < after) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
