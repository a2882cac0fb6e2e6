package dev.accordjdbc.internal.cluster;

/**
 * Decides how much work must be waiting before a further request is worth its cost.
 *
 * <p>Where a request's time is mostly distance, more of them cost nothing and waiting costs a round
 * trip. Where it is mostly load, fewer and larger ones get more done. The two are told apart by how
 * far the usual time lies above the quickest.
 */
final class Pace {
  /** Lets the quickest time double in about 700 requests, in case the way has become longer. */
  private static final double FORGETTING = 1.001;

  /** About how many of the latest requests make up the usual time. */
  private static final int MEMORY = 8;

  /** One long pause must not count for more than heavy load does. */
  private static final double MOST_LOAD = 16;

  private final double mostPatience;
  private double quickest = Double.MAX_VALUE;

  /** The usual time beyond the quickest, as a multiple of it. */
  private double load;

  Pace(double mostPatience) {
    this.mostPatience = mostPatience;
  }

  void note(long requestNanos) {
    quickest = Math.max(1, Math.min(quickest * FORGETTING, (double) requestNanos));
    load += (Math.min(MOST_LOAD, requestNanos / quickest - 1) - load) / MEMORY;
  }

  /** The pieces of work that justify a request, while so many are in flight. */
  int enoughBeside(int underWay) {
    // Squared, so that the jitter of an idle cluster makes nobody wait.
    return (int) (underWay * Math.min(2 * load * load, mostPatience));
  }
}
