package dev.accordjdbc.conformance.history;

import dev.accordjdbc.conformance.workload.Attempt;
import java.util.List;

/** One transaction of a list-append history: what it did, and what it was told. */
record Recorded(List<Operation> operations, Attempt attempt) {
  sealed interface Operation {}

  /** Adds an element, which is unique in the history, to the end of a list. */
  record Append(long key, long element) implements Operation {}

  /** Sees a whole list. */
  record Read(long key, List<Long> elements) implements Operation {}

  List<Append> appends() {
    return operations.stream().filter(Append.class::isInstance).map(Append.class::cast).toList();
  }

  @Override
  public String toString() {
    return operations + " " + attempt.label();
  }
}
