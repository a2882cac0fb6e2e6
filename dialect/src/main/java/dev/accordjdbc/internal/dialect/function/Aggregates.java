package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BIGINT;
import static dev.accordjdbc.internal.dialect.type.DataType.BOOLEAN;
import static dev.accordjdbc.internal.dialect.type.DataType.DOUBLE;
import static dev.accordjdbc.internal.dialect.type.DataType.UNKNOWN;
import static dev.accordjdbc.internal.dialect.type.DataType.VARINT;

import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds aggregates by name and argument types. All but count give NULL for no rows. */
public final class Aggregates {
  private interface Form {
    @Nullable AggregateFunction resolve(List<DataType> types);
  }

  private static final Map<String, Form> FORMS = new TreeMap<>();

  static {
    add("count", types -> types.size() > 1 ? null : new AggregateFunction(BIGINT, Count::new));
    unary("sum", type -> Sums.of(type, false));
    unary("avg", type -> Sums.of(type, true));
    unary("min", type -> fold(type, BinaryOperator.minBy(Values.order(type))));
    unary("max", type -> fold(type, BinaryOperator.maxBy(Values.order(type))));
    unary("any_value", type -> fold(type, (a, b) -> a));
    logical("bool_and every", Boolean::logicalAnd);
    logical("bool_or", Boolean::logicalOr);
    bitwise("bit_and", (a, b) -> a & b);
    bitwise("bit_or", (a, b) -> a | b);
    bitwise("bit_xor", (a, b) -> a ^ b);
    moments("var_pop", 1, m -> m.variance(0));
    moments("var_samp variance", 1, m -> m.variance(1));
    moments("stddev_pop", 1, m -> m.deviation(0));
    moments("stddev_samp stddev", 1, m -> m.deviation(1));
    moments("covar_pop", 2, m -> m.covariance(0));
    moments("covar_samp", 2, m -> m.covariance(1));
    moments("corr", 2, Moments::correlation);
    unary("median", Gathering::median);
    unary("mode", OrderedSets::mode);
    add(
        "percentile_cont",
        types -> types.size() == 2 ? OrderedSets.continuous(types.get(0)) : null);
    add("percentile_disc", types -> types.size() == 2 ? OrderedSets.discrete(types.get(0)) : null);
    unary("array_agg", Gathering::list);
    add(
        "string_agg listagg",
        types -> types.isEmpty() || types.size() > 2 ? null : Gathering.text(""));
    add("group_concat", types -> types.isEmpty() || types.size() > 2 ? null : Gathering.text(","));
  }

  private Aggregates() {}

  public static boolean isAggregate(String name) {
    return FORMS.containsKey(name);
  }

  /** Whether its first argument is the value that WITHIN GROUP sorts by. */
  public static boolean isOrderedSet(String name) {
    return name.equals("mode") || name.startsWith("percentile_");
  }

  /** Every aggregate's name in lower case, sorted. */
  public static List<String> names() {
    return List.copyOf(FORMS.keySet());
  }

  /** The aggregate of this lower-case name. count(*) is count with no arguments. */
  public static AggregateFunction resolve(String name, List<DataType> argumentTypes) {
    Form form = FORMS.get(name);
    AggregateFunction function = form == null ? null : form.resolve(argumentTypes);
    if (function == null) {
      throw Functions.wrongArguments(name, argumentTypes);
    }
    return function;
  }

  static boolean isNumber(DataType type) {
    return type.kind().isNumber() || type.kind() == Kind.UNKNOWN;
  }

  private static void add(String names, Form form) {
    for (String name : names.split(" ", -1)) {
      FORMS.put(name, form);
    }
  }

  private static void unary(String names, Function<DataType, @Nullable AggregateFunction> form) {
    add(names, types -> types.size() == 1 ? form.apply(types.get(0)) : null);
  }

  private static void logical(String names, BinaryOperator<Boolean> operator) {
    add(
        names,
        types ->
            types.equals(List.of(BOOLEAN)) || types.equals(List.of(UNKNOWN))
                ? fold(BOOLEAN, (a, b) -> operator.apply((Boolean) a, (Boolean) b))
                : null);
  }

  private static void bitwise(String names, LongBinaryOperator operator) {
    add(
        names,
        types ->
            types.size() == 1 && types.get(0).kind().isInteger() && !types.get(0).equals(VARINT)
                ? fold(
                    types.get(0),
                    (a, b) ->
                        operator.applyAsLong(((Number) a).longValue(), ((Number) b).longValue()))
                : null);
  }

  private static void moments(
      String names, int arguments, Function<Moments, @Nullable Double> result) {
    add(
        names,
        types ->
            types.size() == arguments && types.stream().allMatch(Aggregates::isNumber)
                ? new AggregateFunction(DOUBLE, () -> new Moments(result))
                : null);
  }

  private static AggregateFunction fold(DataType type, BinaryOperator<Object> step) {
    return new AggregateFunction(type, () -> new Fold(type, step));
  }

  private static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments.length == 0 || arguments[0] != null) {
        count++;
      }
    }

    @Override
    public Object result() {
      return count;
    }
  }

  private static final class Fold implements Accumulator {
    private final DataType type;
    private final BinaryOperator<Object> step;
    private @Nullable Object state;

    Fold(DataType type, BinaryOperator<Object> step) {
      this.type = type;
      this.step = step;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      Object value = arguments[0];
      if (value != null) {
        state = state == null ? value : step.apply(state, value);
      }
    }

    @Override
    public @Nullable Object result() {
      return Conversions.assign(state, type);
    }

    @Override
    public long size() {
      return Accumulator.super.size() + Values.size(state);
    }
  }
}
