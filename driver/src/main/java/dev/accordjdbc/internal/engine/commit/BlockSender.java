package dev.accordjdbc.internal.engine.commit;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.internal.core.util.RoutingKey;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Levels;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.options.Option;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Sends blocks, as text or, where asked for, prepared. */
final class BlockSender {
  private static final int SHAPES = 500;
  private static final int LONGEST_PREPARED = 64 * 1024;

  private final Requests requests;

  private final ConsistencyLevel level;
  private final boolean prepare;
  private final Cache<String, Boolean> shapesSeen =
      Caffeine.newBuilder().maximumSize(SHAPES).executor(Runnable::run).build();

  BlockSender(Cluster cluster) {
    requests = Requests.of(cluster);

    level = Levels.atLeastQuorum(cluster.settings(), true);
    prepare = cluster.settings().get(Option.PREPARE_BLOCKS);
  }

  /** Sends it once, to Accord's coordinator or else to a replica of its first row. */
  CompletableFuture<Block.Reply> send(Block block) {
    Target anchor = block.anchor();
    return send(
        block,
        statement(block)
            .setRoutingKeyspace(CqlIdentifier.fromInternal(anchor.table().name().keyspace()))
            .setRoutingKey(RoutingKey.compose(anchor.partitionKey().toArray(ByteBuffer[]::new)))
            .setNode(requests.coordinator(true))
            .setIdempotent(false));
  }

  /** Sends a block that may safely run twice. */
  CompletableFuture<Block.Reply> sendRepeatable(Block block) {
    return send(block, statement(block).setNode(requests.coordinator(true)).setIdempotent(true));
  }

  /** Sends a fence to any node, so that its tries do not depend on the one that lost the block. */
  CompletableFuture<Block.Reply> fence(Block block, Duration timeout) {
    return send(block, statement(block).setIdempotent(true).setTimeout(timeout));
  }

  private CompletableFuture<Block.Reply> send(Block block, Statement<?> statement) {
    return requests
        .send(
            statement.setConsistencyLevel(level).setSerialConsistencyLevel(ConsistencyLevel.SERIAL))
        .thenApply(result -> block.new Reply(result));
  }

  private Statement<?> statement(Block block) {
    String cql = block.cql();
    if (prepare
        && cql.length() <= LONGEST_PREPARED
        && shapesSeen.asMap().putIfAbsent(cql, true) != null) {
      // A commit never waits for this: the block goes as text until its shape is ready.
      var prepared = requests.prepare(cql);
      if (prepared.isDone() && !prepared.isCompletedExceptionally()) {
        return Requests.bind(prepared.join(), block.values()).build();
      }
    }
    return SimpleStatement.newInstance(cql, block.values().toArray());
  }
}
