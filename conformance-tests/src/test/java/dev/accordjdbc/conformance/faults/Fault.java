package dev.accordjdbc.conformance.faults;

import java.util.List;
import java.util.stream.Stream;

/**
 * What happens to one request: when the server gets it, and what the client sees instead of a
 * reply.
 */
record Fault(Delivery delivery, Symptom symptom) {
  /** The server runs the request, and its reply waits. */
  static final Fault HOLD_REPLY = new Fault(Delivery.AT_ONCE, Symptom.SILENCE);

  /** The request waits. */
  static final Fault HOLD_REQUEST = new Fault(Delivery.LATE, Symptom.SILENCE);

  /** The request is lost, and the client hears so at once. */
  static final Fault FAIL = new Fault(Delivery.NEVER, Symptom.TIMEOUT_ERROR);

  /** The client is told of a timeout, and the request can still arrive. */
  static final Fault FAIL_AND_HOLD = new Fault(Delivery.LATE, Symptom.TIMEOUT_ERROR);

  enum Delivery {
    /** The server has answered before the client sees the symptom. */
    AT_ONCE,
    /** When the test calls {@link Interception#deliver}. */
    LATE,
    NEVER
  }

  enum Symptom {
    /** Nothing, unless the test calls {@link Interception#release}. */
    SILENCE,
    /** The connection closes. */
    CUT,
    /** The server's error for a write that timed out. */
    TIMEOUT_ERROR
  }

  static List<Fault> all() {
    return Stream.of(Delivery.values())
        .flatMap(
            delivery -> Stream.of(Symptom.values()).map(symptom -> new Fault(delivery, symptom)))
        .toList();
  }

  @Override
  public String toString() {
    return "delivered " + delivery + " with " + symptom;
  }
}
