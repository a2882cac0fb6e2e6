package dev.accordjdbc.internal.dialect.schema;

/**
 * The table options that decide how a table can be read and written.
 *
 * @param migrating whether a change of mode is still under way
 * @param defaultTtl seconds that a write lives by default, or 0
 */
public record Storage(Mode mode, boolean migrating, int defaultTtl) {
  public static final Storage PLAIN = new Storage(Mode.OFF, false, 0);

  /** The table's {@code transactional_mode}. */
  public enum Mode {
    OFF,
    MIXED_READS,
    FULL
  }

  public boolean isAccord() {
    return mode != Mode.OFF;
  }
}
