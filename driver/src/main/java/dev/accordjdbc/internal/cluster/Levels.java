package dev.accordjdbc.internal.cluster;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;

/** Picks the consistency level of a request. */
public final class Levels {
  private Levels() {}

  /** The configured level, raised on an Accord table to the next one that Accord takes. */
  public static ConsistencyLevel forTable(Settings settings, boolean accord) {
    ConsistencyLevel level = settings.get(Option.CONSISTENCY);
    boolean taken =
        level.equals(ConsistencyLevel.ONE)
            || level.equals(ConsistencyLevel.QUORUM)
            || level.equals(ConsistencyLevel.ALL);
    return !accord || taken ? level : ConsistencyLevel.QUORUM;
  }

  /** For commits and for reads that decide a write: never so low as to miss an earlier commit. */
  public static ConsistencyLevel atLeastQuorum(Settings settings, boolean accord) {
    ConsistencyLevel level = forTable(settings, accord);
    if (level.equals(ConsistencyLevel.ALL)
        || level.equals(ConsistencyLevel.LOCAL_QUORUM)
        || level.equals(ConsistencyLevel.EACH_QUORUM)) {
      return level;
    }
    return level.isDcLocal() ? ConsistencyLevel.LOCAL_QUORUM : ConsistencyLevel.QUORUM;
  }
}
