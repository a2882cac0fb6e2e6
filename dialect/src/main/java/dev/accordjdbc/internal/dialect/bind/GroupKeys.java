package dev.accordjdbc.internal.dialect.bind;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.operator.Grouping;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys of one GROUP BY, and the sets of them that ROLLUP, CUBE and GROUPING SETS ask for. */
final class GroupKeys {
  private static final int MAX_SETS = 4_096;

  /** Holds the place of the key that {@link Grouping} fills with the number of the set. */
  private static final Expr SET_NUMBER =
      new Apply("grouping set", DataType.INT, List.of(), (values, context) -> null, false);

  private final FromBinder from;
  private final Function<Node, Expr> binder;
  private final int firstPlace;
  private final List<Expr> keys = new ArrayList<>();
  private final List<BitSet> omitted = new ArrayList<>();

  /** Takes the place of the first key in a group's row. */
  GroupKeys(List<Node> nodes, Function<Node, Expr> binder, FromBinder from, int firstPlace) {
    this.from = from;
    this.binder = binder;
    this.firstPlace = firstPlace;
    boolean plain = nodes.stream().noneMatch(GroupKeys::isSeveralSets);
    if (!plain) {
      keys.add(SET_NUMBER);
    }
    List<BitSet> sets = List.of(new BitSet());
    for (Node node : nodes) {
      sets = product(sets, setsOf(node));
    }
    for (BitSet set : plain ? List.<BitSet>of() : sets) {
      BitSet others = (BitSet) set.clone();
      others.flip(1, keys.size());
      omitted.add(others);
    }
    CallBinder.requireNone(keys, Expr.AggregateRef.class, "GROUP BY cannot contain an aggregate.");
    CallBinder.requireNone(keys, Expr.GroupingRef.class, "GROUP BY cannot contain GROUPING.");
    CallBinder.requireNone(
        keys, Expr.WindowRef.class, "GROUP BY cannot contain a window function.");
  }

  /** Grows while {@link #onGroupRow} finds columns that the keys decide. */
  List<Expr> keys() {
    return keys;
  }

  List<BitSet> omitted() {
    return omitted;
  }

  /** Whether some grouping set turns this key to NULL. */
  boolean mayOmit(Expr key) {
    int index = keys.indexOf(key);
    return index >= 0 && omitted.stream().anyMatch(set -> set.get(index));
  }

  /** The expressions as they are computed from a group's row. */
  List<Expr> onGroupRow(List<Expr> exprs) {
    return Exprs.rewrite(exprs, this::place);
  }

  /** The place in a group's row of a key, or of a column that the keys decide, which joins them. */
  private @Nullable Expr place(Expr part) {
    if (part instanceof Expr.GroupingRef grouping) {
      return grouping(grouping);
    }
    if (part instanceof Expr.ColumnRef column && !keys.contains(part)) {
      List<Expr> inEverySet =
          keys.stream().filter(key -> key instanceof Expr.ColumnRef && !mayOmit(key)).toList();
      if (!from.isDecided(column.index(), Exprs.columns(inEverySet))) {
        throw Failure.SYNTAX.because(
            "The column " + column + " must be in GROUP BY or inside an aggregate.");
      }
      keys.add(part);
    }
    int index = keys.indexOf(part);
    return index < 0 ? null : new Expr.ColumnRef(firstPlace + index, part.toString(), part.type());
  }

  /** A bit for each argument, the last one lowest, that is set where the row's set omits it. */
  private Expr grouping(Expr.GroupingRef call) {
    int[] bySet = new int[omitted.size()];
    for (Expr argument : call.operands()) {
      int index = keys.indexOf(argument);
      if (index < 0) {
        throw Failure.SYNTAX.because(
            "GROUPING takes keys of GROUP BY, and " + argument + " is not one.");
      }
      Arrays.setAll(bySet, set -> 2 * bySet[set] + (omitted.get(set).get(index) ? 1 : 0));
    }
    return omitted.isEmpty()
        ? Expr.Constant.of(0)
        : Apply.unary(
            call.toString(),
            DataType.INT,
            requireNonNull(place(SET_NUMBER)),
            set -> bySet[(Integer) set]);
  }

  private static boolean isSeveralSets(Node node) {
    return node instanceof Node.Invoke call
        && Set.of("rollup", "cube", Node.Invoke.GROUPING_SETS).contains(call.name());
  }

  private List<BitSet> setsOf(Node node) {
    if (!isSeveralSets(node)) {
      return List.of(setOf(node));
    }
    Node.Invoke call = (Node.Invoke) node;
    if (call.arguments().isEmpty()
        || !call.equals(Node.Invoke.of(call.name(), call.arguments().toArray(Node[]::new)))) {
      throw Failure.SYNTAX.because("Syntax error: " + call.name() + " takes a list of keys.");
    }
    List<BitSet> sets =
        new ArrayList<>(
            call.name().equals(Node.Invoke.GROUPING_SETS) ? List.of() : List.of(new BitSet()));
    for (Node argument : call.arguments()) {
      switch (call.name()) {
        case "rollup" -> sets.addAll(0, product(sets.subList(0, 1), List.of(setOf(argument))));
        case "cube" -> sets.addAll(0, product(sets, List.of(setOf(argument))));
        default -> sets.addAll(setsOf(argument));
      }
      checkCount(sets.size());
    }
    return sets;
  }

  /** The places among the keys of one key, or of a list of them in parentheses. */
  private BitSet setOf(Node node) {
    BitSet set = new BitSet();
    for (Node field : node instanceof Node.Row row ? row.fields() : List.of(node)) {
      Expr key = binder.apply(field);
      if (!keys.contains(key)) {
        keys.add(key);
      }
      set.set(keys.indexOf(key));
    }
    return set;
  }

  private static List<BitSet> product(List<BitSet> first, List<BitSet> second) {
    checkCount((long) first.size() * second.size());
    List<BitSet> unions = new ArrayList<>();
    for (BitSet a : first) {
      for (BitSet b : second) {
        BitSet union = (BitSet) a.clone();
        union.or(b);
        unions.add(union);
      }
    }
    return unions;
  }

  private static void checkCount(long sets) {
    if (sets > MAX_SETS) {
      throw Failure.LIMIT.because("GROUP BY may have at most " + MAX_SETS + " grouping sets.");
    }
  }
}
