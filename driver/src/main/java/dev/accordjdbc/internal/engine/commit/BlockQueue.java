package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Futures;
import dev.accordjdbc.internal.cluster.MergeQueue;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.cluster.ServerErrors;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.options.Option;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The commits of one keyspace. While every lane is busy they wait, and then share a block. */
final class BlockQueue implements MergeQueue.Carrier<Rider> {
  /** Bounds the work of forming a block when many of those waiting clash. */
  private static final int MOST_CONSIDERED = 256;

  /** About as many small commits as one block takes. */
  private static final int FULL_BLOCK = 32;

  /** Under load this leaves one block in flight, which costs the server least. */
  private static final int PATIENCE = 8;

  /** A block this slow may have met a replica that has stalled on its lane, which is then left. */
  private static final Duration STALLED = Duration.ofMillis(900);

  private final Cluster cluster;
  private final BlockSender sender;
  private final Lanes lanes;
  private final RecentWrites recentWrites = new RecentWrites();
  private final MergeQueue<Rider> queue;

  BlockQueue(Cluster cluster, BlockSender sender, Lanes lanes) {
    this.cluster = cluster;
    this.sender = sender;
    this.lanes = lanes;
    int slots = cluster.settings().get(Option.COMMIT_LANES);
    queue =
        new MergeQueue<>(
            Requests.of(cluster), new MergeQueue.Limits(slots, FULL_BLOCK, PATIENCE), this);
  }

  Lanes lanes() {
    return lanes;
  }

  Verdict commit(Committer.Order order, Call call, AccordListener listener) {
    Rider rider = new Rider(order, cluster.settings().get(Option.COMMIT_RESOLUTION_TIMEOUT));
    queue.submit(List.of(rider));
    try {
      return call.await(rider.verdict);
    } catch (DbException e) {
      if (queue.withdraw(rider)) {
        throw e;
      }
      // The block may have applied, so the caller waits to hear, whatever made it stop.
      rider.abandon(e);
      return Futures.join(rider.verdict);
    } finally {
      rider.fences.forEach(listener::onFence);
    }
  }

  @Override
  public MergeQueue.Load take(Deque<Rider> waiting) {
    Rider first = waiting.remove();
    if (first.travelsAlone() || waiting.isEmpty()) {
      return new MergeQueue.Load(1, () -> send(List.of(first), first.plan));
    }
    List<Rider> group = new ArrayList<>(List.of(first));
    Merger merger = new Merger();
    merger.add(first.plan, first.size, first.footprint);
    boolean overtaken = recentWrites.overtook(first);
    Iterator<Rider> others = waiting.iterator();
    for (int i = 0; i < MOST_CONSIDERED && others.hasNext() && !merger.isFull(); i++) {
      Rider rider = others.next();
      // The cheap tests first: the last two look at each of its rows.
      if (rider.mayJoin(first)
          && merger.hasRoomFor(rider.size)
          && recentWrites.overtook(rider) == overtaken
          && merger.add(rider.plan, rider.size, rider.footprint)) {
        others.remove();
        group.add(rider);
      }
    }
    return new MergeQueue.Load(group.size(), () -> send(group, merger.merged()));
  }

  private CompletableFuture<?> send(List<Rider> group, CommitPlan plan) {
    return lanes
        .take()
        .exceptionally(
            error -> {
              again(group, rider -> rider.failed(error, false));
              return null;
            })
        .thenCompose(
            lane ->
                lane != null && admits(lane, group)
                    ? new Flight(group, plan, lane).leave()
                    : CompletableFuture.completedFuture(false))
        .exceptionally(fault -> failUnknown(group, fault));
  }

  /** If the lane turns any rider away, the others form a block anew. */
  private boolean admits(Lanes.Lane lane, List<Rider> group) {
    List<Rider> admitted = group.stream().filter(rider -> !rider.turnedAwayBy(lane)).toList();
    if (admitted.size() == group.size()) {
      return true;
    }
    lanes.release(lane);
    again(admitted, Rider::goesOn);
    return false;
  }

  /** Also the answer to a fault of our own, after which nothing can be promised. */
  private static boolean failUnknown(List<Rider> group, Throwable cause) {
    group.forEach(rider -> rider.verdict.completeExceptionally(ServerErrors.unknownOutcome(cause)));
    return false;
  }

  private void again(List<Rider> riders, Predicate<Rider> goesAgain) {
    queue.resubmit(riders.stream().filter(goesAgain).toList());
  }

  /** One block, from sending it to knowing what became of it. */
  private final class Flight {
    private final List<Rider> group;
    private final Lanes.Lane lane;
    private final ByteBuffer attempt = Stamps.nextBytes();
    private final long start = System.nanoTime();
    private final Block block;
    private final RecentWrites.Writer writer;

    Flight(List<Rider> group, CommitPlan plan, Lanes.Lane lane) {
      this.group = group;
      this.lane = lane;

      block = new Block(lane.carrying(plan, attempt));
      writer = recentWrites.note(plan);
    }

    /** Completes with the reply or its loss; a fence does not hold up other commits. */
    CompletableFuture<Boolean> leave() {
      CompletableFuture<Block.Reply> reply = sender.send(block);
      group.forEach(rider -> rider.boarded(reply));
      return reply.handle(
          (answer, error) -> {
            if (answer != null) {
              replied(answer);
            } else {
              lost(ServerErrors.unwrap(error));
            }
            return true;
          });
    }

    private void replied(Block.Reply reply) {
      boolean applied = reply.applied() || attempt.equals(lane.foundBy(reply));
      writer.land(applied);
      if (applied) {
        applied();
      } else if (!lane.wasUsable(reply)) {
        lanes.discard(lane);
        // Those that wait were most likely retired or swept with it.
        lanes.discardIdle();
        Throwable gone =
            Failure.UNAVAILABLE.because(
                "Its row in " + Lanes.TABLE + " was removed or retired, time after time.");
        again(group, rider -> rider.failed(gone, false));
      } else {
        lanes.release(lane);
        again(group, rider -> !refuse(rider, reply) && rider.missed());
      }
    }

    private boolean refuse(Rider rider, Block.Reply reply) {
      List<Verdict.Breach> breaches = reply.breaches(rider.plan);
      return !breaches.isEmpty() && rider.verdict.complete(new Verdict.Refused(breaches));
    }

    private void applied() {
      if (System.nanoTime() - start < STALLED.toNanos()) {
        lanes.release(lane.holding(attempt));
      } else {
        lanes.discard(lane);
      }
      Verdict verdict =
          new Verdict.Applied(AccordListener.CommitPath.ACCORD, block.cql(), group.size());
      group.forEach(rider -> rider.verdict.complete(verdict));
    }

    private void lost(Throwable error) {
      writer.land(true);
      if (ServerErrors.neverSent(error)) {
        lanes.release(lane);
        again(group, rider -> rider.failed(error, false));
        return;
      }
      Futures.inBackground(
          "settle a commit",
          new Fence(cluster, sender, lane, attempt, error)
              .run()
              .thenApply(result -> settle(result, error))
              .exceptionally(fault -> failUnknown(group, fault)));
    }

    private boolean settle(AccordListener.FenceResult result, Throwable error) {
      group.forEach(rider -> rider.fences.add(result));
      switch (result) {
        case COMMITTED -> applied();
        case FENCED -> {
          lanes.discard(lane);
          again(group, rider -> rider.failed(error, group.size() > 1));
        }
        case UNKNOWN -> failUnknown(group, error);
      }
      return true;
    }
  }
}
