package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.Failure;
import java.time.Duration;

/** A CQL duration or SQL interval. */
public record Interval(int months, int days, long nanoseconds) {
  /** The length of a month where one must be assumed, as in PostgreSQL. */
  public static final int DAYS_PER_MONTH = 30;

  public static final long NANOS_PER_DAY = 86_400_000_000_000L;

  /** The length, with months of 30 days and days of 24 hours. */
  public Duration span() {
    return Duration.ofDays((long) months * DAYS_PER_MONTH + days).plusNanos(nanoseconds);
  }

  /** Whether one part is positive and another negative. */
  public boolean hasMixedSigns() {
    return (months < 0 || days < 0 || nanoseconds < 0)
        && (months > 0 || days > 0 || nanoseconds > 0);
  }

  /** This interval, if Cassandra can store it. */
  public Interval storable() {
    if (hasMixedSigns()) {
      throw Failure.OUT_OF_RANGE.because(
          "Cassandra cannot store the duration "
              + this
              + ": its months, days and time must have one sign.");
    }
    return this;
  }

  @Override
  public String toString() {
    return IntervalText.format(this);
  }
}
