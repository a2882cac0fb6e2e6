package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Futures;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.cluster.ServerErrors;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles a block whose reply was lost. Such a block can still apply later, so looking is not
 * enough: the fence reads the lane and, in the same block, closes it if the attempt is not there.
 */
final class Fence {
  private static final CommitPlan NOTHING = new CommitPlan(List.of(), List.of(), List.of());
  private static final Duration LONGEST_TRY = Duration.ofSeconds(4);
  private static final Duration PAUSE = Duration.ofMillis(200);

  private final Requests requests;
  private final BlockSender sender;
  private final Lanes.Lane lane;
  private final ByteBuffer attempt;
  private final Throwable error;
  private final Block block;
  private final long deadline;
  private final Duration tryLimit;
  private final CompletableFuture<AccordListener.FenceResult> result = new CompletableFuture<>();

  /** Fences the attempt that ended in this error. */
  Fence(Cluster cluster, BlockSender sender, Lanes.Lane lane, ByteBuffer attempt, Throwable error) {
    this.requests = Requests.of(cluster);
    this.sender = sender;
    this.lane = lane;
    this.attempt = attempt;
    this.error = error;
    block = new Block(lane.carrying(NOTHING, Stamps.nextBytes()));
    Settings settings = cluster.settings();
    Duration patience = settings.get(Option.COMMIT_RESOLUTION_TIMEOUT);
    deadline = System.nanoTime() + patience.toNanos();
    tryLimit =
        Stream.of(LONGEST_TRY, patience, settings.get(Option.REQUEST_TIMEOUT))
            .filter(limit -> !limit.isZero())
            .min(Comparator.naturalOrder())
            .orElseThrow();
  }

  /** Never fails: when no answer comes in time the result is UNKNOWN. */
  CompletableFuture<AccordListener.FenceResult> run() {
    ask();
    return result;
  }

  private void ask() {
    Futures.inBackground(
        "fence a commit",
        sender
            .fence(block, tryLimit)
            .thenApply(reply -> result.complete(judge(lane.foundBy(reply))))
            .exceptionally(
                failure -> {
                  askAgain();
                  return false;
                }));
  }

  private AccordListener.FenceResult judge(@Nullable ByteBuffer found) {
    if (found == null) {
      return withoutAnswer();
    }
    return found.equals(attempt)
        ? AccordListener.FenceResult.COMMITTED
        : AccordListener.FenceResult.FENCED;
  }

  private void askAgain() {
    if (ServerErrors.wroteNothing(error) || System.nanoTime() - deadline >= 0) {
      result.complete(withoutAnswer());
    } else {
      Futures.whenDone(requests.after(PAUSE), this::ask);
    }
  }

  /** A block that the server rejected outright needs no lane to prove it. */
  private AccordListener.FenceResult withoutAnswer() {
    return ServerErrors.wroteNothing(error)
        ? AccordListener.FenceResult.FENCED
        : AccordListener.FenceResult.UNKNOWN;
  }
}
