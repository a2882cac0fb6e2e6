package dev.accordjdbc.benchmarks.harness;

import java.util.List;

/** A case that ran and left the right data. */
public record Outcome(Case work, List<Score> scores) {}
