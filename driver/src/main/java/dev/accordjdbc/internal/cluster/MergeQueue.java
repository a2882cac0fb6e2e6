package dev.accordjdbc.internal.cluster;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Keeps a few requests in flight and lets the work that arrives meanwhile share the next one. Work
 * never joins a request that has already left.
 *
 * <p>Much of a request's cost does not depend on its size. So while some are in flight, another
 * leaves only if it would be full, or as large as the {@link Pace} asks.
 */
public final class MergeQueue<T> {

  /** Forms the requests. */
  public interface Carrier<T> {
    /** Removes at least one piece of work, to go in one request. It must not block or throw. */
    Load take(Deque<T> waiting);
  }

  /**
   * A request for so many pieces of work.
   *
   * @param send neither blocks nor throws; its stage completes when the slot is free again
   */
  public record Load(int size, Supplier<CompletableFuture<?>> send) {}

  /**
   * How far merging goes.
   *
   * @param slots the most requests in flight
   * @param full the pieces of work that never wait for more
   * @param patience under load, the pieces that must wait for each one in flight
   */
  public record Limits(int slots, int full, double patience) {}

  private final Requests requests;
  private final Limits limits;
  private final Pace pace;
  private final Carrier<T> carrier;
  private final Deque<T> waiting = new ArrayDeque<>();
  private final List<Flight> flights = new ArrayList<>();
  private boolean watching;

  private static final class Flight {
    final long start = System.nanoTime();
    final int size;

    Flight(int size) {
      this.size = size;
    }
  }

  public MergeQueue(Requests requests, Limits limits, Carrier<T> carrier) {
    this.requests = requests;
    this.limits = limits;
    pace = new Pace(limits.patience());
    this.carrier = carrier;
  }

  public void submit(List<T> work) {
    synchronized (this) {
      waiting.addAll(work);
    }
    dispatch();
  }

  /** Puts work that has had a turn ahead of all that has not. */
  public void resubmit(List<T> work) {
    synchronized (this) {
      for (int i = work.size() - 1; i >= 0; i--) {
        waiting.addFirst(work.get(i));
      }
    }
    dispatch();
  }

  /** Whether the work was still waiting, and now never goes. */
  public synchronized boolean withdraw(T work) {
    return waiting.remove(work);
  }

  private void dispatch() {
    while (true) {
      Flight flight;
      Load load;
      synchronized (this) {
        if (waiting.isEmpty()) {
          return;
        }
        if (flights.size() >= limits.slots() || !isWorthARequest()) {
          watch();
          return;
        }
        load = carrier.take(waiting);
        flight = new Flight(load.size());
        flights.add(flight);
      }
      CompletableFuture<?> done = load.send().get();
      if (done.isDone()) {
        free(flight);
      } else {
        Futures.whenDone(
            done,
            () -> {
              land(flight);
              dispatch();
            });
      }
    }
  }

  private boolean isWorthARequest() {
    int underWay = 0;
    for (Flight flight : flights) {
      underWay += flight.size;
    }
    return waiting.size() >= Math.min(limits.full(), pace.enoughBeside(underWay));
  }

  private synchronized void land(Flight flight) {
    pace.note(System.nanoTime() - flight.start);
    free(flight);
  }

  private synchronized void free(Flight flight) {
    flights.remove(flight);
  }

  private void watch() {
    if (!watching) {
      watching = true;
      Futures.whenDone(requests.after(requests.overdue()), this::freeOverdueSlots);
    }
  }

  /** So that one stalled request holds up nobody else. */
  private void freeOverdueSlots() {
    synchronized (this) {
      watching = false;
      long now = System.nanoTime();
      flights.removeIf(flight -> now - flight.start >= requests.overdue().toNanos());
    }
    dispatch();
  }
}
