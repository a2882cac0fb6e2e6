package dev.accordjdbc.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SingleFlightTest {
  private final SingleFlight<String, String> flights = new SingleFlight<>();
  private final CompletableFuture<String> slow = new CompletableFuture<>();

  @Test
  void aSecondCallerGetsTheResultOfTheFirst() throws Exception {
    Future<String> first = waiting(() -> Futures.join(slow));
    Future<String> second = waiting(() -> "second");
    slow.complete("first");

    assertThat(first.get()).isEqualTo("first");
    assertThat(second.get()).isEqualTo("first");
    assertThat(flights.run("key", Call.unlimited(), () -> "later")).isEqualTo("later");
  }

  @Test
  void aFailureOfTheWorkIsShared() {
    Future<String> first = waiting(() -> Futures.join(slow));
    Future<String> second = waiting(() -> "second");
    slow.completeExceptionally(Failure.UNAVAILABLE.because("down"));

    assertThatThrownBy(first::get).hasRootCauseMessage("down");
    assertThatThrownBy(second::get).hasRootCauseMessage("down");
  }

  @Test
  void theCancellationOfOneCallerIsNotAnothers() throws Exception {
    Future<String> first = waiting(() -> Futures.join(slow));
    Future<String> second = waiting(() -> "second");
    slow.completeExceptionally(Failure.CANCELLED.because("cancelled"));

    assertThatThrownBy(first::get).hasRootCauseMessage("cancelled");
    assertThat(second.get()).isEqualTo("second");
  }

  private Future<String> waiting(Supplier<String> work) {
    FutureTask<String> task = new FutureTask<>(() -> flights.run("key", Call.unlimited(), work));
    Thread thread = new Thread(task);
    thread.start();
    while (!task.isDone() && LockSupport.getBlocker(thread) == null) {
      Thread.onSpinWait();
    }
    return task;
  }
}
