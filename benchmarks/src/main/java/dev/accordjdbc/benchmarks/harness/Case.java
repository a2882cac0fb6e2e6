package dev.accordjdbc.benchmarks.harness;

import dev.accordjdbc.testkit.CassandraVersion;

/**
 * One kind of work.
 *
 * @param unit what an operation counts, in the plural
 */
public record Case(
    String name, String description, String unit, CassandraVersion version, Setup setup) {
  /** Creates the tables and the contenders. */
  public interface Setup {
    Trial apply(Stage stage) throws Exception;
  }
}
