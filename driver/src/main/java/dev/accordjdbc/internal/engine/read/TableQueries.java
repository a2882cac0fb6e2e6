package dev.accordjdbc.internal.engine.read;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sends the queries of one table at one consistency level. */
record TableQueries(Requests requests, Table table, ConsistencyLevel level) {
  /** Whether Accord serves even plain reads. */
  boolean throughAccord() {
    return table.storage().mode() == Storage.Mode.FULL;
  }

  CompletableFuture<AsyncResultSet> send(String cql, List<ByteBuffer> values, int pageSize) {
    return send(cql, values, pageSize, null);
  }

  /** With a key to route by, where the text names none. */
  CompletableFuture<AsyncResultSet> send(
      String cql, List<ByteBuffer> values, int pageSize, @Nullable ByteBuffer routingKey) {
    return requests.query(
        cql,
        values,
        query ->
            query
                .setConsistencyLevel(level)
                .setPageSize(pageSize)
                .setRoutingKey(routingKey)
                .setNode(requests.coordinator(throughAccord())));
  }

  /** Ends the text with the caller's limit, and then with the suffix. */
  CompletableFuture<AsyncResultSet> firstPage(
      StringBuilder cql, List<ByteBuffer> values, String suffix, ServerReader.Paging paging) {
    if (paging.limit() < Integer.MAX_VALUE) {
      cql.append(" LIMIT ?");
      values.add(ByteBuffer.allocate(Integer.BYTES).putInt(0, (int) Math.max(1, paging.limit())));
    }
    return send(cql.append(suffix).toString(), values, paging.pageSize());
  }
}
