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

  private final Cluster cluster;
  private final BlockSender sender;
  private final Lanes lanes;
  private final MergeQueue<Rider> queue;

  BlockQueue(Cluster cluster, BlockSender sender, Lanes lanes) {
    this.cluster = cluster;
    this.sender = sender;
    this.lanes = lanes;
    queue =
        new MergeQueue<>(
            Requests.of(cluster), cluster.settings().get(Option.COMMIT_LANES), FULL_BLOCK, this);
  }

  Lanes lanes() {
    return lanes;
  }

  Verdict commit(CommitPlan plan, CommitPlan.Size size, Call call, AccordListener listener) {
    Rider rider = new Rider(plan, size, cluster.settings().get(Option.COMMIT_RESOLUTION_TIMEOUT));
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
  public List<Rider> take(Deque<Rider> waiting) {
    Rider first = waiting.remove();
    if (first.travelsAlone() || waiting.isEmpty()) {
      return List.of(first);
    }
    List<Rider> group = new ArrayList<>(List.of(first));
    Merger merger = merge(group);
    Iterator<Rider> others = waiting.iterator();
    for (int i = 0; i < MOST_CONSIDERED && others.hasNext() && !merger.isFull(); i++) {
      Rider rider = others.next();
      if (rider.mayJoin(first) && merger.add(rider.plan, rider.size, rider.footprint)) {
        others.remove();
        group.add(rider);
      }
    }
    return group;
  }

  @Override
  public CompletableFuture<?> send(List<Rider> group) {
    return lanes
        .take()
        .exceptionally(
            error -> {
              again(group, rider -> rider.failed(error, false));
              return null;
            })
        .thenCompose(
            lane ->
                lane == null
                    ? CompletableFuture.completedFuture(false)
                    : new Flight(group, lane).leave())
        .exceptionally(fault -> failUnknown(group, fault));
  }

  /** Also the answer to a fault of our own, after which nothing can be promised. */
  private static boolean failUnknown(List<Rider> group, Throwable cause) {
    group.forEach(rider -> rider.verdict.completeExceptionally(ServerErrors.unknownOutcome(cause)));
    return false;
  }

  private void again(List<Rider> riders, Predicate<Rider> goesAgain) {
    queue.resubmit(riders.stream().filter(goesAgain).toList());
  }

  private static Merger merge(List<Rider> group) {
    Merger merger = new Merger();
    for (Rider rider : group) {
      if (!merger.add(rider.plan, rider.size, rider.footprint)) {
        throw new IllegalStateException("A commit does not fit the block that was formed for it");
      }
    }
    return merger;
  }

  /** One block, from sending it to knowing what became of it. */
  private final class Flight {
    private final List<Rider> group;
    private final Lanes.Lane lane;
    private final ByteBuffer attempt = Stamps.nextBytes();
    private final Block block;

    Flight(List<Rider> group, Lanes.Lane lane) {
      this.group = group;
      this.lane = lane;
      CommitPlan plan = group.size() == 1 ? group.get(0).plan : merge(group).merged();
      block = new Block(lane.carrying(plan, attempt));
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
      ByteBuffer found = lane.foundBy(reply);
      if (reply.applied() || attempt.equals(found)) {
        applied();
      } else if (!lane.holds().equals(found)) {
        lanes.discard(lane);
        Throwable swept =
            Failure.UNAVAILABLE.because("Its row in " + Lanes.TABLE + " was removed.");
        again(group, rider -> rider.failed(swept, false));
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
      lanes.release(lane.holding(attempt));
      Verdict verdict =
          new Verdict.Applied(AccordListener.CommitPath.ACCORD, block.cql(), group.size());
      group.forEach(rider -> rider.verdict.complete(verdict));
    }

    private void lost(Throwable error) {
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
