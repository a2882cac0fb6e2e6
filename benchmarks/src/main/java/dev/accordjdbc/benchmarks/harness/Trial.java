package dev.accordjdbc.benchmarks.harness;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A case that is ready to run.
 *
 * @param contenders the first is compared with each of the others
 */
public record Trial(List<Contender> contenders, Check check) {
  /** For work that only reads, and checks each answer as it comes. */
  public Trial(List<Contender> contenders) {
    this(contenders, () -> {});
  }

  /** Looks at the data after the last round. */
  public interface Check {
    void run() throws Exception;
  }

  /** Ends the case unless the data is right. */
  public static void expect(Object expected, @Nullable Object actual, String what) {
    if (!expected.equals(actual)) {
      throw new WrongData(what + " is " + actual + " but should be " + expected);
    }
  }

  /** Unlike a timeout, this is never just counted. */
  static final class WrongData extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongData(String message) {
      super(message);
    }
  }
}
