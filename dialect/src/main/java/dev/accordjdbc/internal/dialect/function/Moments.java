package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.Numbers;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Variance and covariance by Welford's method, which stays accurate far from zero. */
final class Moments implements Accumulator {
  private final Function<Moments, @Nullable Double> result;
  private long count;
  private double meanX;
  private double meanY;
  private double squaresX;
  private double squaresY;
  private double products;

  Moments(Function<Moments, @Nullable Double> result) {
    this.result = result;
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    Object first = arguments[0];
    Object last = arguments[arguments.length - 1];
    if (first == null || last == null) {
      return;
    }
    double x = Numbers.toDouble(Conversions.toNumber(first));
    double y = Numbers.toDouble(Conversions.toNumber(last));
    double stepX = x - meanX;
    double stepY = y - meanY;
    count++;
    meanX += stepX / count;
    meanY += stepY / count;
    squaresX += stepX * (x - meanX);
    squaresY += stepY * (y - meanY);
    products += stepX * (y - meanY);
  }

  @Override
  public @Nullable Object result() {
    return result.apply(this);
  }

  /** The correction is 1 for a sample and 0 for a population. */
  @Nullable Double variance(int correction) {
    return count > correction ? squaresX / (count - correction) : null;
  }

  @Nullable Double deviation(int correction) {
    return count > correction ? Math.sqrt(squaresX / (count - correction)) : null;
  }

  @Nullable Double covariance(int correction) {
    return count > correction ? products / (count - correction) : null;
  }

  @Nullable Double correlation() {
    return squaresX == 0 || squaresY == 0 ? null : products / Math.sqrt(squaresX * squaresY);
  }
}
