package dev.accordjdbc.internal.engine.commit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.DriverTables;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.ServerErrors;
import dev.accordjdbc.internal.cluster.SingleFlight;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.options.Option;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits as an Accord block: on a lane where the keyspace can have them, and otherwise bare. */
final class AccordCommitter implements Committer, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AccordCommitter.class);
  private static final Duration ASK_AGAIN_AFTER = Duration.ofMinutes(1);

  /** A keyspace's queue, good for as long as its lane table is the same one. */
  private record Route(UUID laneTable, BlockQueue queue) {}

  private final Cluster cluster;
  private final ClusterCatalog catalog;
  private final BlockSender sender;
  private final Staging staging;
  private final DriverTables driverTables;
  private final SingleFlight<UUID, BlockQueue> openings = new SingleFlight<>();
  private final Map<String, Route> routes = new ConcurrentHashMap<>();
  private final Cache<String, Boolean> forbidden =
      Caffeine.newBuilder().expireAfterWrite(ASK_AGAIN_AFTER).executor(Runnable::run).build();

  AccordCommitter(Cluster cluster) {
    this.cluster = cluster;
    catalog = ClusterCatalog.of(cluster);
    driverTables = DriverTables.of(cluster);
    sender = new BlockSender(cluster);
    staging = new Staging(cluster, sender);
  }

  @Override
  public Verdict commit(Order order, Call call, AccordListener listener) {
    CommitPlan plan = order.plan();
    if (!plan.writes()) {
      return judge(plan, call.await(sender.sendRepeatable(new Block(plan))));
    }
    Collisions collisions = new Collisions(plan);
    if (!collisions.exist()) {
      return write(order, call, listener);
    }
    Staging.Stage stage = staging.open(plan.anchor().table().name().keyspace(), call);
    try {
      CommitPlan resolved = collisions.resolve(stage);
      CommitPlan.Size resolvedSize = CommitLimits.check(resolved, cluster.settings());
      stage.write();
      return write(
          new Order(resolved, resolvedSize, order.generation(), order.begun()), call, listener);
    } finally {
      stage.remove();
    }
  }

  private Verdict write(Order order, Call call, AccordListener listener) {
    CommitPlan plan = order.plan();
    String keyspace = plan.anchor().table().name().keyspace();
    BlockQueue queue = queue(keyspace, call);
    call.checkAlive();
    if (queue == null) {
      return writeBare(plan);
    }
    try {
      return queue.commit(order, call, listener);
    } catch (DbException e) {
      if (e.failure() != Failure.UNKNOWN_TABLE) {
        throw e;
      }
      // The lane table may have been dropped since the catalog last saw it.
      catalog.invalidate(keyspace);
      BlockQueue fresh = queue(keyspace, call);
      if (fresh == null || fresh == queue) {
        throw e;
      }
      return fresh.commit(order, call, listener);
    }
  }

  private Verdict writeBare(CommitPlan plan) {
    Block.Reply reply;
    try {
      reply = sender.send(new Block(plan)).join();
    } catch (CompletionException | CancellationException e) {
      throw ServerErrors.ofWrite(e);
    }
    return judge(plan, reply);
  }

  private static Verdict judge(CommitPlan plan, Block.Reply reply) {
    List<Verdict.Breach> breaches = reply.breaches(plan);
    return breaches.isEmpty()
        ? new Verdict.Applied(AccordListener.CommitPath.ACCORD, reply.cql(), 1)
        : new Verdict.Refused(breaches);
  }

  private @Nullable BlockQueue queue(String keyspace, Call call) {
    if (!cluster.settings().get(Option.COMMIT_RECEIPTS)
        || forbidden.getIfPresent(keyspace) != null) {
      return null;
    }
    try {
      Table table =
          driverTables.ensureAccord(new TableName(keyspace, Lanes.TABLE), Lanes.COLUMNS, call);
      BlockQueue queue = openQueue(table);
      return queue != null
          ? queue
          : openings.run(table.definition().id(), call, () -> open(table, call));
    } catch (DbException e) {
      if (e.failure() != Failure.PERMISSION) {
        throw e;
      }
      if (forbidden.asMap().putIfAbsent(keyspace, true) == null) {
        LOG.warn(
            "A commit in {} whose reply is lost will end as 08007. {}", keyspace, e.getMessage());
      }
      return null;
    }
  }

  private @Nullable BlockQueue openQueue(Table lanes) {
    Route route = routes.get(lanes.name().keyspace());
    return route != null && route.laneTable().equals(lanes.definition().id())
        ? route.queue()
        : null;
  }

  /** Tries a lane first, so that a role without the grants finds out before it relies on one. */
  private BlockQueue open(Table table, Call call) {
    BlockQueue openedMeanwhile = openQueue(table);
    if (openedMeanwhile != null) {
      return openedMeanwhile;
    }
    Lanes lanes = new Lanes(cluster, table);
    Lanes.Lane first = call.await(lanes.take());
    Guard readable = Guard.present(first.row(), List.of());
    Block probe = new Block(new CommitPlan(List.of(readable), List.of(), List.of()));
    call.await(sender.sendRepeatable(probe));
    lanes.release(first);
    BlockQueue queue = new BlockQueue(cluster, sender, lanes);
    routes.put(table.name().keyspace(), new Route(table.definition().id(), queue));
    return queue;
  }

  @Override
  public void close() {
    routes.values().forEach(route -> route.queue().lanes().discardIdle());
  }
}
