package dev.accordjdbc;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/**
 * Publishes the driver's events as Micrometer meters named {@code accord.jdbc.*}. The application
 * supplies micrometer-core.
 */
public final class MicrometerListener implements AccordListener {
  private final MeterRegistry registry;
  private final Map<CommitPath, Timer> commits = new EnumMap<>(CommitPath.class);
  private final Map<FenceResult, Counter> fences = new EnumMap<>(FenceResult.class);
  private final DistributionSummary rows;
  private final DistributionSummary sharing;

  /** Publishes to the global registry. The URL option {@code listener} uses this constructor. */
  public MicrometerListener() {
    this(Metrics.globalRegistry);
  }

  /** Publishes to this registry. */
  public MicrometerListener(MeterRegistry registry) {
    this.registry = registry;
    for (CommitPath path : CommitPath.values()) {
      commits.put(
          path,
          Timer.builder("accord.jdbc.commits")
              .description("Commits that succeeded")
              .tag("path", tag(path))
              .register(registry));
    }
    // Registered at zero, so that an alert on the first unknown outcome has a series to watch.
    for (FenceResult result : FenceResult.values()) {
      fences.put(
          result,
          Counter.builder("accord.jdbc.fences")
              .description("Commits whose reply was lost")
              .tag("result", tag(result))
              .register(registry));
    }
    rows =
        DistributionSummary.builder("accord.jdbc.commit.rows")
            .description("Rows that a commit checked or wrote")
            .register(registry);
    sharing =
        DistributionSummary.builder("accord.jdbc.commit.sharing")
            .description("Transactions in a commit's request")
            .register(registry);
  }

  @Override
  public void onCommit(Commit commit) {
    requireNonNull(commits.get(commit.path())).record(commit.elapsed());
    rows.record(commit.rows());
    sharing.record(commit.transactions());
  }

  @Override
  public void onConflict(String table) {
    registry.counter("accord.jdbc.conflicts", "table", table).increment();
  }

  @Override
  public void onReplay(String table) {
    registry.counter("accord.jdbc.replays", "table", table).increment();
  }

  @Override
  public void onFence(FenceResult result) {
    requireNonNull(fences.get(result)).increment();
  }

  @Override
  public void onScan(String table) {
    registry.counter("accord.jdbc.scans", "table", table).increment();
  }

  @Override
  public void onCopy(String table, long rows) {
    registry.counter("accord.jdbc.copied.rows", "table", table).increment((double) rows);
  }

  private static String tag(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
