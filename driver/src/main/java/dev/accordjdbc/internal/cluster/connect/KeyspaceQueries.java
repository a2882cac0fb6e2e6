package dev.accordjdbc.internal.cluster.connect;

import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.internal.core.adminrequest.AdminRequestHandler;
import com.datastax.oss.driver.internal.core.channel.DriverChannel;
import com.datastax.oss.driver.internal.core.context.InternalDriverContext;
import com.datastax.oss.driver.internal.core.metadata.schema.queries.CassandraSchemaRows;
import com.datastax.oss.driver.internal.core.metadata.schema.queries.KeyspaceFilter;
import com.datastax.oss.driver.internal.core.metadata.schema.queries.SchemaQueries;
import com.datastax.oss.driver.internal.core.metadata.schema.queries.SchemaRows;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Reads only the keyspaces, which routing by token needs. The Java driver would read every column
 * of every table on connecting and after each change; the catalog reads just the tables in use.
 */
record KeyspaceQueries(InternalDriverContext context) implements SchemaQueries {
  private static final int ONE_PAGE = -1;

  @Override
  public CompletionStage<SchemaRows> execute() {
    DriverChannel channel = context.getControlConnection().channel();
    Node node =
        channel == null
            ? null
            : context
                .getMetadataManager()
                .getMetadata()
                .findNode(channel.getEndPoint())
                .orElse(null);
    if (node == null) {
      return CompletableFuture.failedFuture(
          new IllegalStateException("No control connection to read the keyspaces from"));
    }
    String name = context.getSessionName();
    Duration timeout =
        context
            .getConfig()
            .getDefaultProfile()
            .getDuration(DefaultDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT);
    return AdminRequestHandler.query(
            channel, "SELECT * FROM system_schema.keyspaces", timeout, ONE_PAGE, name)
        .start()
        .thenApply(
            rows ->
                new CassandraSchemaRows.Builder(
                        node, KeyspaceFilter.newInstance(name, List.of()), name)
                    .withKeyspaces(rows)
                    .build());
  }
}
