package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.cluster.ServerErrors;
import dev.accordjdbc.internal.dialect.DbException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One transaction's commit on its way through the queue, in one block after another. */
final class Rider {
  /** Blocks lost to other riders' conflicts before it travels alone. */
  private static final int MOST_MISSES = 3;

  /** Blocks of its own that may be fenced before the commit is given up. */
  private static final int MOST_ERRORS = 5;

  final CommitPlan plan;
  final CommitPlan.Size size;
  final Map<List<ByteBuffer>, Merger.Use> footprint;
  final CompletableFuture<Verdict> verdict = new CompletableFuture<>();
  final Queue<AccordListener.FenceResult> fences = new ConcurrentLinkedQueue<>();

  final long begun;
  private final long generation;
  private final long deadline;
  private volatile @Nullable DbException abandonedFor;
  private volatile @Nullable CompletableFuture<?> reply;

  // Only the block that carries it touches these, and it goes from one to the next under a lock.
  private int misses;
  private int errors;

  Rider(Committer.Order order, Duration patience) {
    plan = order.plan();
    size = order.size();
    generation = order.generation();
    begun = order.begun();
    footprint = Merger.footprint(plan);
    deadline = System.nanoTime() + patience.toNanos();
  }

  boolean travelsAlone() {
    return misses >= MOST_MISSES;
  }

  /** One whose guards have just held is not put at risk again by those that are still untried. */
  boolean mayJoin(Rider first) {
    return !travelsAlone() && (misses > 0) == (first.misses > 0);
  }

  /** Hands it back to its caller if the lane knows a newer schema than it was checked against. */
  boolean turnedAwayBy(Lanes.Lane lane) {
    return generation < lane.generation() && verdict.complete(new Verdict.Outdated());
  }

  void boarded(CompletableFuture<?> reply) {
    this.reply = reply;
    hurryIfAbandoned();
  }

  /** Its caller has stopped waiting, so its block is fenced now and it is not sent again. */
  void abandon(DbException reason) {
    abandonedFor = reason;
    hurryIfAbandoned();
  }

  /** Its block did not apply, through no fault of its own. Returns whether it goes again. */
  boolean missed() {
    misses++;
    return goesOn();
  }

  /** Its block failed and can never apply. Returns whether it goes again. */
  boolean failed(Throwable error, boolean shared) {
    if (error instanceof Abandoned) {
      return missed();
    }
    misses = MOST_MISSES;
    boolean lasting = ServerErrors.isRejection(error) || ++errors >= MOST_ERRORS;
    if (ServerErrors.neverSent(error)
        || System.nanoTime() - deadline >= 0
        || (lasting && !shared)) {
      DbException cause = ServerErrors.translate(error);
      verdict.completeExceptionally(
          cause
              .failure()
              .because(
                  "The commit failed and nothing was written. " + cause.getMessage(),
                  cause.getCause()));
      return false;
    }
    return goesOn();
  }

  /** False, with its verdict given, if its caller has stopped waiting. */
  boolean goesOn() {
    DbException reason = abandonedFor;
    if (reason != null) {
      verdict.completeExceptionally(reason);
    }
    return reason == null;
  }

  private void hurryIfAbandoned() {
    CompletableFuture<?> awaited = reply;
    if (abandonedFor != null && awaited != null) {
      awaited.completeExceptionally(new Abandoned());
    }
  }

  /** Stands in for the reply that one rider would not wait for. */
  private static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Abandoned() {
      super("A commit was cancelled or timed out while it was in flight");
    }
  }
}
