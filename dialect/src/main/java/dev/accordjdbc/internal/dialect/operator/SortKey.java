package dev.accordjdbc.internal.dialect.operator;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One key of an order. */
public record SortKey(Expr value, boolean descending, boolean nullsFirst) {
  public static List<Expr> values(List<SortKey> keys) {
    return Lists.map(keys, SortKey::value);
  }

  /** The same directions for other values. */
  public static List<SortKey> over(List<SortKey> keys, List<Expr> values) {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> new SortKey(values.get(i), keys.get(i).descending, keys.get(i).nullsFirst))
        .toList();
  }

  /** Orders rows by the keys' values in them. */
  static Comparator<@Nullable Object[]> comparator(List<SortKey> keys, Run run) {
    return (a, b) -> {
      for (int i = 0; i < keys.size(); i++) {
        SortKey key = keys.get(i);
        int order = key.compare(key.value.eval(a, run), key.value.eval(b, run));
        if (order != 0) {
          return order;
        }
      }
      return 0;
    };
  }

  /** Keys for rows that already hold the values, side by side from this index on. */
  static List<SortKey> stored(List<SortKey> keys, int first) {
    List<Expr> places = new ArrayList<>();
    keys.forEach(
        key -> places.add(new Expr.ColumnRef(first + places.size(), "", key.value.type())));
    return over(keys, places);
  }

  private int compare(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return (nullsFirst ? -1 : 1) * Boolean.compare(a == null, b == null);
    }
    Comparator<Object> order = Values.order(value.type());
    return descending ? order.compare(b, a) : order.compare(a, b);
  }

  @Override
  public String toString() {
    return value + (descending ? " DESC" : "");
  }
}
