package dev.accordjdbc.benchmarks.harness;

/**
 * One way to do a case's work.
 *
 * @param target how many times faster the first contender aims to be; 0 for no aim
 */
public record Contender(
    String name, int threads, boolean virtual, double target, Operation operation) {
  /** One piece of work, timed as a whole. */
  public interface Operation {
    /** Does it on behalf of a worker, numbered from 0, and returns how many units it did. */
    long run(int worker) throws Exception;
  }

  public Contender(String name, int threads, Operation operation) {
    this(name, threads, false, 0, operation);
  }

  public Contender withTarget(double ratio) {
    return new Contender(name, threads, virtual, ratio, operation);
  }
}
