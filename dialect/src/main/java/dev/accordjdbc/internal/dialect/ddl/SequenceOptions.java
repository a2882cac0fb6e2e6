package dev.accordjdbc.internal.dialect.ddl;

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
    long first) {}
