package dev.accordjdbc.internal.dialect.ddl;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * How a sequence counts.
 *
 * @param cache the most values that one process takes at a time
 * @param restarts how often it was restarted; each restart counts in a row of its own
 * @param first the first value since the last restart
 */
public record SequenceOptions(
    long start,
    long increment,
    long min,
    long max,
    boolean cycle,
    int cache,
    int restarts,
    long first) {

  /** Values that follow one another. */
  public record Block(long first, long last, int size) {}

  /**
   * The next block of at most the given size, or null if the sequence has run out.
   *
   * @param taken the last value handed out since the last restart, if any
   */
  public @Nullable Block blockAfter(@Nullable Long taken, int size) {
    BigInteger step = BigInteger.valueOf(increment);
    BigInteger origin = BigInteger.valueOf(increment > 0 ? min : max);
    BigInteger end = BigInteger.valueOf(increment > 0 ? max : min);
    BigInteger next =
        taken == null ? BigInteger.valueOf(first) : BigInteger.valueOf(taken).add(step);
    if (next.compareTo(end) == step.signum()) {
      if (!cycle) {
        return null;
      }
      next = origin;
    } else if (origin.compareTo(next) == step.signum()) {
      next = origin;
    }
    BigInteger steps = end.subtract(next).divide(step).min(BigInteger.valueOf(size - 1L));
    return new Block(
        next.longValueExact(),
        next.add(step.multiply(steps)).longValueExact(),
        steps.intValueExact() + 1);
  }
}
