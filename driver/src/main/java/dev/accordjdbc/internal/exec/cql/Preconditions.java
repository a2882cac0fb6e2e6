package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.exec.Invocation;

/** Checks that the caller can take what a command gives, before it changes anything. */
final class Preconditions {
  private Preconditions() {}

  static void requireRowsWanted(Invocation invocation) {
    if (invocation.expectation() == Invocation.Expectation.COUNT) {
      throw Failure.WRONG_RESULT_KIND.because(
          "The statement returns rows. Run it with executeQuery or execute.");
    }
  }

  static void requireCountWanted(Invocation invocation) {
    if (invocation.expectation() == Invocation.Expectation.ROWS) {
      throw Failure.WRONG_RESULT_KIND.because(
          "The statement returns no rows. Run it with executeUpdate or execute.");
    }
  }
}
