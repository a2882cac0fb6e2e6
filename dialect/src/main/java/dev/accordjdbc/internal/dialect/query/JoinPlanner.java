package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.InList;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.operator.Filter;
import dev.accordjdbc.internal.dialect.operator.Gate;
import dev.accordjdbc.internal.dialect.operator.HashJoin;
import dev.accordjdbc.internal.dialect.operator.JoinRule;
import dev.accordjdbc.internal.dialect.operator.LateralJoin;
import dev.accordjdbc.internal.dialect.operator.ListedRows;
import dev.accordjdbc.internal.dialect.operator.Lookup;
import dev.accordjdbc.internal.dialect.operator.LookupJoin;
import dev.accordjdbc.internal.dialect.operator.Placement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Orders the joins of a FROM clause. It starts with the source that reads least, and then keeps
 * adding the one that is cheapest to match: by key if it can, else by a hash table.
 */
public final class JoinPlanner {
  /** A condition with the columns that it reads. */
  private record Condition(Expr expr, BitSet columns) {
    static Condition of(Expr expr) {
      return new Condition(expr, Exprs.columns(expr));
    }
  }

  /** A source to be joined. */
  private static final class Item {
    final Source source;
    final BitSet columns;
    final BitSet requires;

    /** Conditions on its own columns, applied before it is joined. */
    final List<Expr> filters = new ArrayList<>();

    /** Its ON conditions if it is the optional side of a left join; otherwise null. */
    @Nullable List<Condition> on;

    Item(Source source) {
      this.source = source;
      columns = source.columns();
      requires = source.requires();
    }

    /** Itself, if it is a query that takes arguments from the row. */
    Source.@Nullable Leaf lateral() {
      return source instanceof Source.Leaf leaf && !leaf.arguments().isEmpty() ? leaf : null;
    }
  }

  private final int width;
  private final BitSet needed;
  private final boolean repeated;
  private final List<Item> waiting = new ArrayList<>();

  /** Conditions of WHERE and of inner joins, each applied as soon as its columns are there. */
  private final List<Condition> pool = new ArrayList<>();

  private final BitSet joined = new BitSet();

  private JoinPlanner(int width, BitSet needed, boolean repeated) {
    this.width = width;
    this.needed = needed;
    this.repeated = repeated;
  }

  public static Operator plan(Source source, int width, Demand demand) {
    return new JoinPlanner(width, demand.allNeeded(), demand.repeated())
        .plan(source, demand.conditions());
  }

  private Operator plan(Source source, List<Expr> conditions) {
    conditions.forEach(condition -> pool.add(Condition.of(condition)));
    flatten(source);
    List<Expr> gates = take(c -> Exprs.isFixed(c.expr));
    List<Expr> last = take(c -> Exprs.isVolatile(c.expr));
    // Inside a lateral query, a condition would find other arguments than its own.
    Lists.filter(waiting, item -> item.lateral() == null).forEach(this::assignFilters);
    waiting.forEach(item -> needed.or(item.requires));
    Item first =
        waiting.size() == 1
            ? waiting.get(0)
            : cheapest(
                waiting.stream().filter(item -> item.on == null && item.requires.isEmpty()),
                this::costToStart);
    Operator plan = afterAdding(first, read(first));
    while (!waiting.isEmpty()) {
      Item next = cheapest(waiting.stream().filter(this::isReady), this::costToJoin);
      plan = afterAdding(next, join(plan, next));
    }
    return Gate.of(Filter.of(plan, last), gates);
  }

  private void flatten(Source source) {
    if (!(source instanceof Source.Join join) || join.keepsRight()) {
      waiting.add(new Item(source));
      return;
    }
    needed.or(Exprs.columns(join.on()));
    List<Condition> on = join.on().stream().map(Condition::of).toList();
    BitSet right = join.right().columns();
    if (join.keepsLeft() && pool.stream().noneMatch(c -> rejectsNulls(c.expr, right))) {
      flatten(join.left());
      Item optional = new Item(join.right());
      optional.on = new ArrayList<>(on);
      waiting.add(optional);
    } else {
      pool.addAll(on);
      flatten(join.left());
      flatten(join.right());
    }
  }

  /** Whether the condition fails when these columns are NULL, which makes a left join inner. */
  private static boolean rejectsNulls(Expr condition, BitSet columns) {
    List<Expr> compared =
        condition instanceof InList in
            ? in.tested()
            : condition instanceof Comparison c && c.test() != Comparison.Test.SAME
                ? c.operands()
                : List.of();
    return compared.stream().anyMatch(e -> e instanceof Expr.ColumnRef c && columns.get(c.index()));
  }

  private void assignFilters(Item item) {
    item.filters.addAll(
        take(
            item.on == null ? pool : item.on,
            c -> within(c.columns, item.columns) && !Exprs.isVolatile(c.expr)));
  }

  private Operator afterAdding(Item item, Operator plan) {
    waiting.remove(item);
    joined.or(item.columns);
    return Filter.of(plan, take(c -> within(c.columns, joined)));
  }

  private boolean isReady(Item item) {
    BitSet available = union(joined, item.columns);
    return within(item.requires, joined)
        && (item.on == null || item.on.stream().allMatch(c -> within(c.columns, available)));
  }

  /** Among equals, it is best to start with a source that no other could look up by key. */
  private int costToStart(Item item) {
    BitSet others = new BitSet();
    others.set(0, width);
    others.andNot(item.columns);
    TableAccess lookup = access(item, rule(item, others).rightKeys());
    return 2 * reach(item).cost() + (lookup != null && lookup.isKeyed() ? 1 : 0);
  }

  private int costToJoin(Item item) {
    JoinRule rule = rule(item, joined);
    TableAccess lookup = access(item, rule.rightKeys());
    int kinds = TableAccess.Reach.values().length;
    int reach = lookup == null ? reach(item).cost() : lookup.reach().cost();
    boolean connected = !rule.leftKeys().isEmpty() || reach(item) == TableAccess.Reach.ROW;
    int kind = connected ? 0 : rule.conditions().isEmpty() ? 2 : 1;
    // An optional side drops no row, so the sources that may drop some go first.
    return (2 * kind + (item.on == null ? 0 : 1)) * kinds + reach;
  }

  private TableAccess.Reach reach(Item item) {
    TableAccess access = access(item, List.of());
    if (access != null) {
      return access.reach();
    }
    // A derived table cannot be looked up, so it had better drive the join than a whole table.
    return item.filters.isEmpty()
        ? TableAccess.Reach.FILTERED_TABLE
        : TableAccess.Reach.INDEX_RANGE;
  }

  private Operator join(Operator left, Item item) {
    BitSet available = union(joined, item.columns);
    Source.Leaf lateral = item.lateral();
    if (lateral != null) {
      List<Expr> on = take(item.on == null ? pool : item.on, c -> within(c.columns, available));
      return lateral(left, lateral, on, item.on != null);
    }
    JoinRule rule = rule(item, joined);
    if (item.on == null) {
      take(c -> within(c.columns, available));
    }
    TableAccess access = access(item, rule.rightKeys());
    if (access == null || !access.usesJoinKeys()) {
      return new HashJoin(left, read(item), rule, null);
    }
    Lookup lookup = new TableLookup(access, item.columns.nextSetBit(0), width);
    return access.isKeyed()
        ? new LookupJoin(left, lookup, rule)
        : new HashJoin(left, read(item), rule, lookup);
  }

  private Operator lateral(Operator left, Source.Leaf leaf, List<Expr> on, boolean keepsLeft) {
    Operator rows =
        leaf.relation().plan(new Demand(List.of(), demand(leaf, List.of()).needed(), true));
    JoinRule rule = new JoinRule(List.of(), List.of(), on, leaf.columns(), keepsLeft, false);
    return new LateralJoin(left, new Placement(rows, leaf.offset(), width), leaf.arguments(), rule);
  }

  private JoinRule rule(Item item, BitSet left) {
    BitSet available = union(left, item.columns);
    List<Expr> conditions =
        (item.on == null ? pool : item.on)
            .stream()
                .filter(c -> within(c.columns, available))
                .filter(c -> item.on != null || c.columns.intersects(item.columns))
                .map(Condition::expr)
                .toList();
    return rule(conditions, left, item.columns, item.on != null, false);
  }

  private static JoinRule rule(
      List<Expr> on, BitSet left, BitSet right, boolean keepsLeft, boolean keepsRight) {
    Equalities split =
        Equalities.among(
            on,
            side -> within(Exprs.columns(side), left),
            side -> within(Exprs.columns(side), right) && !Exprs.isFixed(side));
    return new JoinRule(split.left(), split.right(), split.others(), right, keepsLeft, keepsRight);
  }

  /** How the item would be read if it is a table and these of its values were supplied. */
  private @Nullable TableAccess access(Item item, List<Expr> keys) {
    if (!(item.source instanceof Source.Leaf leaf
        && leaf.relation() instanceof TableRelation table)) {
      return null;
    }
    Demand demand = demand(leaf, item.filters);
    return new TableAccess(
        table.target(), demand.conditions(), demand.needed(), Exprs.shift(keys, -leaf.offset()));
  }

  private Demand demand(Source.Leaf leaf, List<Expr> filters) {
    return new Demand(
        Exprs.shift(filters, -leaf.offset()),
        needed.get(leaf.offset(), leaf.offset() + leaf.width()),
        repeated);
  }

  private Operator read(Item item) {
    Source.Leaf lateral = item.lateral();
    if (lateral != null) {
      // Its arguments all come from an outer query, so any one row will do on its left.
      return lateral(new Placement(ListedRows.ONE_EMPTY_ROW, 0, width), lateral, List.of(), false);
    }
    if (item.source instanceof Source.Leaf leaf) {
      Operator rows = leaf.relation().plan(demand(leaf, item.filters));
      return leaf.width() == width ? rows : new Placement(rows, leaf.offset(), width);
    }
    Source.Join join = (Source.Join) item.source;
    if (!join.keepsRight()) {
      return plan(join, width, new Demand(item.filters, needed, repeated));
    }
    Demand sides = new Demand(List.of(), union(needed, Exprs.columns(join.on())), repeated);
    JoinRule rule = rule(join.on(), join.left().columns(), join.right().columns(), true, true);
    return Filter.of(
        new HashJoin(plan(join.left(), width, sides), plan(join.right(), width, sides), rule, null),
        item.filters);
  }

  private List<Expr> take(Predicate<Condition> test) {
    return take(pool, test);
  }

  private static List<Expr> take(List<Condition> conditions, Predicate<Condition> test) {
    List<Expr> taken = Lists.map(Lists.filter(conditions, test), Condition::expr);
    conditions.removeIf(test);
    return taken;
  }

  /** The first of the cheapest, so that ties go by the order in which they were written. */
  private static Item cheapest(Stream<Item> items, ToIntFunction<Item> cost) {
    return items
        .map(item -> Map.entry(item, cost.applyAsInt(item)))
        .reduce((best, next) -> next.getValue() < best.getValue() ? next : best)
        .orElseThrow()
        .getKey();
  }

  private static boolean within(BitSet part, BitSet whole) {
    return union(part, whole).equals(whole);
  }

  private static BitSet union(BitSet a, BitSet b) {
    BitSet union = (BitSet) a.clone();
    union.or(b);
    return union;
  }
}
