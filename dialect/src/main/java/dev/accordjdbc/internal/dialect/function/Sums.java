package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BIGINT;
import static dev.accordjdbc.internal.dialect.type.DataType.DECIMAL;
import static dev.accordjdbc.internal.dialect.type.DataType.DOUBLE;
import static dev.accordjdbc.internal.dialect.type.DataType.DURATION;

import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Numbers;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** sum and avg, which neither wrap nor drop the fraction as Cassandra's do. */
final class Sums {
  private Sums() {}

  static @Nullable AggregateFunction of(DataType type, boolean average) {
    return switch (type.kind()) {
      case FLOAT, DOUBLE -> new AggregateFunction(DOUBLE, () -> new Real(average));
      case DURATION -> new AggregateFunction(DURATION, () -> new Intervals(average));
      case TINYINT, SMALLINT, INT -> exact(average ? DECIMAL : BIGINT, average);
      default -> Aggregates.isNumber(type) ? exact(DECIMAL, average) : null;
    };
  }

  private static AggregateFunction exact(DataType result, boolean average) {
    return new AggregateFunction(result, () -> new Exact(result, average));
  }

  private static final class Exact implements Accumulator {
    private final DataType type;
    private final boolean average;
    private long count;

    /** Integers are added here while they fit, which allocates nothing. */
    private long small;

    private BigDecimal rest = BigDecimal.ZERO;

    Exact(DataType type, boolean average) {
      this.type = type;
      this.average = average;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      Object argument = arguments[0];
      if (argument == null) {
        return;
      }
      count++;
      Number value = Conversions.toNumber(argument);
      if (Numbers.fitsLong(value)) {
        long sum = small + value.longValue();
        if (((small ^ sum) & (value.longValue() ^ sum)) >= 0) {
          small = sum;
          return;
        }
      }
      rest = rest.add(Numbers.bounded(Numbers.toDecimal(value)));
    }

    @Override
    public @Nullable Object result() {
      if (count == 0) {
        return null;
      }
      BigDecimal sum = rest.add(BigDecimal.valueOf(small));
      return Conversions.convert(
          average ? Arithmetic.divide(sum, BigDecimal.valueOf(count)) : sum, type);
    }
  }

  /**
   * Neumaier's compensated sum, so that the order in which a scan meets the rows hardly matters.
   */
  private static final class Real implements Accumulator {
    private final boolean average;
    private long count;
    private double sum;
    private double lost;

    Real(boolean average) {
      this.average = average;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments[0] instanceof Number number) {
        double value = Numbers.toDouble(number);
        double next = Arithmetic.finite(sum + value, sum, value);
        lost += Math.abs(sum) >= Math.abs(value) ? (sum - next) + value : (value - next) + sum;
        sum = next;
        count++;
      }
    }

    @Override
    public @Nullable Object result() {
      return count == 0 ? null : (Double.isFinite(sum) ? sum + lost : sum) / (average ? count : 1);
    }
  }

  private static final class Intervals implements Accumulator {
    private static final Operation PLUS = Arithmetic.resolve('+', DURATION, DURATION);

    private final boolean average;
    private long count;
    private @Nullable Object sum;

    Intervals(boolean average) {
      this.average = average;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      if (arguments[0] != null) {
        sum = count++ == 0 ? arguments[0] : PLUS.apply(sum, arguments[0]);
      }
    }

    @Override
    public @Nullable Object result() {
      return average ? Arithmetic.resolve('/', DURATION, BIGINT).apply(sum, count) : sum;
    }
  }
}
