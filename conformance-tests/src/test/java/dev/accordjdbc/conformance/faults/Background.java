package dev.accordjdbc.conformance.faults;

import dev.accordjdbc.conformance.workload.Attempt;
import java.sql.Connection;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** A transaction on a thread of its own, so that the test can act while it waits for the server. */
final class Background {
  private final FutureTask<Attempt> task;
  private final Thread thread;

  Background(Connection connection, Attempt.Body body) {
    this(() -> Attempt.of(connection, body));
  }

  Background(Callable<Attempt> work) {
    task = new FutureTask<>(work);
    thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
  }

  /** Commits what the connection has done so far. */
  static Background commit(Connection connection) {
    return new Background(connection, () -> true);
  }

  /** Returns once the thread is blocked, as it is in the queue for a lane. */
  Background parked() {
    Waits.until(
        "the thread to wait",
        () ->
            task.isDone()
                || thread.getState() == Thread.State.WAITING
                || thread.getState() == Thread.State.TIMED_WAITING);
    return this;
  }

  void interrupt() {
    thread.interrupt();
  }

  Attempt result() {
    return Waits.result(task);
  }
}
