package dev.accordjdbc.internal.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Aggregates that pick from their values, which come in the order of WITHIN GROUP. */
final class OrderedSets {
  private OrderedSets() {}

  /** The value at a fraction of the way from first to last, between two if need be. */
  static @Nullable AggregateFunction continuous(DataType type) {
    DataType result = Gathering.betweenValuesOf(type);
    return !Aggregates.isNumber(type)
        ? null
        : percentile(
            result,
            (values, fraction) -> {
              BigDecimal place = fraction.multiply(BigDecimal.valueOf(values.size() - 1L));
              Object below = values.get(place.intValue());
              BigDecimal weight = place.remainder(BigDecimal.ONE).stripTrailingZeros();
              if (weight.signum() == 0) {
                return requireNonNull(Conversions.convert(below, result));
              }
              Object gap =
                  Arithmetic.resolve('-', result, result)
                      .apply(values.get(place.intValue() + 1), below);
              Object part = Arithmetic.resolve('*', result, result).apply(gap, weight);
              return requireNonNull(Arithmetic.resolve('+', result, result).apply(below, part));
            });
  }

  /** The first value with at least a fraction of all at or before it. */
  static AggregateFunction discrete(DataType type) {
    return percentile(
        type,
        (values, fraction) -> {
          BigDecimal count = fraction.multiply(BigDecimal.valueOf(values.size()));
          return values.get(Math.max(0, count.setScale(0, RoundingMode.CEILING).intValue() - 1));
        });
  }

  /** The first of the most frequent values. */
  static AggregateFunction mode(DataType type) {
    return Gathering.of(
        type,
        (values, arguments) -> {
          Map<Object, Integer> counts = new HashMap<>();
          values.forEach(value -> counts.merge(Values.hashKey(value), 1, Integer::sum));
          Integer most = Collections.max(counts.values());
          return values.stream()
              .filter(value -> most.equals(counts.get(Values.hashKey(value))))
              .findFirst()
              .orElseThrow();
        });
  }

  private static AggregateFunction percentile(
      DataType result, BiFunction<List<Object>, BigDecimal, Object> pick) {
    return Gathering.of(
        result,
        (values, arguments) -> {
          if (!(arguments[1] instanceof BigDecimal fraction)) {
            return null;
          }
          if (fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
            throw Failure.OUT_OF_RANGE.because("A percentile must lie between 0 and 1.");
          }
          return pick.apply(values, Numbers.bounded(fraction));
        });
  }
}
