package dev.accordjdbc.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** What one contender did over all its rounds. */
public final class Score {
  final Contender contender;
  final List<Double> rates = new ArrayList<>();
  final Histogram latencyNanos = new ConcurrentHistogram(TimeUnit.HOURS.toNanos(1), 2);
  final LongAdder units = new LongAdder();
  final AtomicLong errors = new AtomicLong();
  long requests;
  long allocatedBytes;
  long cpuNanos;

  Score(Contender contender) {
    this.contender = contender;
  }

  double perUnit(long total) {
    return (double) total / Math.max(1, units.sum());
  }

  /** How many times faster this was than the other, round by round: the machine's speed drifts. */
  List<Double> ratiosTo(Score other) {
    return IntStream.range(0, rates.size())
        .mapToObj(round -> rates.get(round) / other.rates.get(round))
        .toList();
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }
}
