package dev.accordjdbc.internal.dialect.schema;

import java.util.Set;

/**
 * The table options that decide how a table can be read and written.
 *
 * @param migrating whether a change of mode is still under way
 * @param defaultTtl seconds that a write lives by default, or 0
 * @param checkedColumns those with a CHECK of Cassandra's own, which tests only values given
 *     outright
 */
public record Storage(Mode mode, boolean migrating, int defaultTtl, Set<String> checkedColumns) {
  public static final Storage PLAIN = new Storage(Mode.OFF, false, 0);

  public Storage(Mode mode, boolean migrating, int defaultTtl) {
    this(mode, migrating, defaultTtl, Set.of());
  }

  /** The table's {@code transactional_mode}. */
  public enum Mode {
    OFF,
    MIXED_READS,
    FULL;

    /**
     * By the server's name. Those that it has for its own tests count as the weaker Accord mode.
     */
    public static Mode of(String name) {
      return switch (name) {
        case "off" -> OFF;
        case "full" -> FULL;
        default -> MIXED_READS;
      };
    }
  }

  public boolean isAccord() {
    return mode != Mode.OFF;
  }

  /** Whether a block may work out the column's value, by adding to it or by copying another. */
  public boolean mayCompute(Column column) {
    return isAccord() && !checkedColumns.contains(column.name());
  }
}
