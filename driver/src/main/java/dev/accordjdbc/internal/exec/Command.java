package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One statement, recognised and ready to run. Shared between connections and threads. */
public interface Command {
  /** Known from the text alone, so that values can be set before the statement's tables exist. */
  default int parameterCount() {
    return 0;
  }

  default List<Parameter> parameters(Session session) {
    return List.of();
  }

  /** The columns of the rows that it returns, or null if it returns a count. */
  default @Nullable List<ResultColumn> columns(Session session) {
    return null;
  }

  /** Runs it. If it throws, the session's transaction is as it was before. */
  Result execute(Session session, Invocation invocation);

  /** Runs it once for each invocation, handing over each count in order until one fails. */
  default void executeBatch(
      Session session, List<Invocation> invocations, Consumer<Result.Count> counts) {
    invocations.forEach(invocation -> counts.accept((Result.Count) execute(session, invocation)));
  }

  /**
   * Runs a batch whose entries must be bound first. One that cannot be fails in its turn, after
   * those before it have run.
   */
  default <T> void bindAndExecuteBatch(
      Session session,
      List<T> entries,
      Function<T, Invocation> bind,
      Consumer<Result.Count> counts) {
    List<Invocation> invocations = new ArrayList<>(entries.size());
    try {
      entries.forEach(entry -> invocations.add(bind.apply(entry)));
    } finally {
      if (!invocations.isEmpty()) {
        executeBatch(session, invocations, counts);
      }
    }
  }

  /** What it would do, one line a step. */
  default List<String> explain(Session session) {
    throw Failure.NOT_SUPPORTED.because("EXPLAIN takes a query or a write.");
  }
}
