package dev.accordjdbc.internal.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Aggregates that keep every value. */
final class Gathering implements Accumulator {
  /** Computes the result from at least one value, and the arguments of the last row. */
  interface Finish {
    @Nullable Object apply(List<Object> values, @Nullable Object[] arguments);
  }

  private final BiConsumer<Gathering, @Nullable Object[]> take;
  private final Finish finish;
  private @Nullable Object[] last = {};
  private final List<Object> values = new ArrayList<>();
  private long size;

  private Gathering(BiConsumer<Gathering, @Nullable Object[]> take, Finish finish) {
    this.take = take;
    this.finish = finish;
  }

  /** An aggregate of the first arguments that are not NULL. */
  static AggregateFunction of(DataType result, Finish finish) {
    return new AggregateFunction(result, () -> new Gathering(Gathering::keepFirst, finish));
  }

  /** The type of a number that lies between two of this type. */
  static DataType betweenValuesOf(DataType type) {
    return type.kind().isExact() ? DataType.DECIMAL : DataType.DOUBLE;
  }

  static AggregateFunction list(DataType element) {
    DataType type = DataType.of(Kind.LIST, element.freeze()).freeze();
    return of(type, (values, arguments) -> List.copyOf(values));
  }

  static @Nullable AggregateFunction median(DataType type) {
    DataType result = betweenValuesOf(type);
    return !Aggregates.isNumber(type)
        ? null
        : of(result, (values, arguments) -> middle(values, result));
  }

  /** A second argument takes the place of the separator. */
  static AggregateFunction text(String separator) {
    return new AggregateFunction(
        DataType.TEXT,
        () ->
            new Gathering(
                (state, arguments) -> {
                  if (arguments[0] != null && !state.values.isEmpty()) {
                    state.keep(
                        Conversions.assign(
                            arguments.length > 1 ? arguments[1] : separator, DataType.TEXT));
                  }
                  state.keep(Conversions.assign(arguments[0], DataType.TEXT));
                },
                (values, arguments) -> TextFunctions.join("", values.stream())));
  }

  private static Object middle(List<Object> values, DataType type) {
    values.sort(Values::compare);
    Object sum =
        Arithmetic.resolve('+', type, type)
            .apply(values.get((values.size() - 1) / 2), values.get(values.size() / 2));
    return requireNonNull(Arithmetic.resolve('/', type, type).apply(sum, 2));
  }

  private void keepFirst(@Nullable Object[] arguments) {
    keep(arguments[0]);
  }

  private void keep(@Nullable Object value) {
    if (value != null) {
      values.add(value);
      size += Long.BYTES + Values.size(value);
    }
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    last = arguments;
    take.accept(this, arguments);
  }

  @Override
  public @Nullable Object result() {
    return values.isEmpty() ? null : finish.apply(values, last);
  }

  @Override
  public long size() {
    return Accumulator.super.size() + size;
  }
}
