package dev.accordjdbc.conformance.faults;

import java.util.concurrent.CompletableFuture;

/** One request that the proxy gives a fault. */
final class Interception {
  private final Fault fault;
  private final CompletableFuture<Link.Captured> captured = new CompletableFuture<>();
  private final CompletableFuture<Void> struck = new CompletableFuture<>();

  Interception(Fault fault) {
    this.fault = fault;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // struck reports the callback's end
  void take(Link.Captured request) {
    captured.complete(request);
    if (fault.delivery() == Fault.Delivery.AT_ONCE) {
      request.send().thenRun(() -> strike(request));
    } else {
      strike(request);
    }
  }

  private void strike(Link.Captured request) {
    switch (fault.symptom()) {
      case CUT -> request.cut();
      case TIMEOUT_ERROR -> request.answer(request.envelope().writeTimeout());
      case SILENCE -> {}
    }
    struck.complete(null);
  }

  /** Waits until the request has come and has had its fault, and returns its CQL. */
  String await() {
    Waits.result(struck);
    return captured.join().cql();
  }

  /** Sends a request that was held for late delivery, and waits until the server has answered. */
  void deliver() {
    await();
    if (fault.delivery() == Fault.Delivery.LATE) {
      Waits.result(captured.join().send());
    }
  }

  /** Ends a silence: the server gets the request if it has not, and the client gets the reply. */
  void release() {
    await();
    Link.Captured request = captured.join();
    request.answer(Waits.result(request.send()));
  }
}
