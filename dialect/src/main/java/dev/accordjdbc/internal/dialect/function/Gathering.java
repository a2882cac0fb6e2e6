package dev.accordjdbc.internal.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Aggregates that keep every value. */
final class Gathering implements Accumulator {
  private final BiConsumer<Gathering, @Nullable Object[]> take;
  private final Function<List<Object>, Object> finish;
  private final List<Object> values = new ArrayList<>();
  private long size;

  private Gathering(
      BiConsumer<Gathering, @Nullable Object[]> take, Function<List<Object>, Object> finish) {
    this.take = take;
    this.finish = finish;
  }

  static AggregateFunction list(DataType element) {
    DataType type = DataType.of(Kind.LIST, element.freeze()).freeze();
    return new AggregateFunction(type, () -> new Gathering(Gathering::keepFirst, List::copyOf));
  }

  static @Nullable AggregateFunction median(DataType type) {
    DataType result = type.kind().isExact() ? DataType.DECIMAL : DataType.DOUBLE;
    return !Aggregates.isNumber(type)
        ? null
        : new AggregateFunction(
            result, () -> new Gathering(Gathering::keepFirst, values -> middle(values, result)));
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
                values -> TextFunctions.join("", values.stream())));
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
    take.accept(this, arguments);
  }

  @Override
  public @Nullable Object result() {
    return values.isEmpty() ? null : finish.apply(values);
  }

  @Override
  public long size() {
    return Accumulator.super.size() + size;
  }
}
