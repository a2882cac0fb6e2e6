package dev.accordjdbc.conformance.workload;

import static java.util.stream.Collectors.groupingBy;

import dev.accordjdbc.AccordListener;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** Counts what the driver reports, so that a test can show which path it exercised. */
public final class Events implements AccordListener {
  private final LongAdder mergedCommits = new LongAdder();
  private final LongAdder replays = new LongAdder();
  private final Queue<FenceResult> fences = new ConcurrentLinkedQueue<>();

  /** A connection that reports here. */
  public Connection connect(String url) throws SQLException {
    Properties properties = new Properties();
    properties.put("listener", this);
    return DriverManager.getConnection(url, properties);
  }

  /** How many transactions committed in a request that they shared. */
  public long mergedCommits() {
    return mergedCommits.sum();
  }

  public List<FenceResult> fences() {
    return List.copyOf(fences);
  }

  @Override
  public void onCommit(Commit commit) {
    if (commit.transactions() > 1) {
      mergedCommits.increment();
    }
  }

  @Override
  public void onReplay(String table) {
    replays.increment();
  }

  @Override
  public void onFence(FenceResult result) {
    fences.add(result);
  }

  @Override
  public String toString() {
    return "%d merged commits, %d replays, fences %s"
        .formatted(
            mergedCommits(),
            replays.sum(),
            fences.stream()
                .collect(groupingBy(result -> result, TreeMap::new, Collectors.counting())));
  }
}
