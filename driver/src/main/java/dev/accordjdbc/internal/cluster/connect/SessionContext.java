package dev.accordjdbc.internal.cluster.connect;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.DriverExecutionProfile;
import com.datastax.oss.driver.api.core.retry.RetryPolicy;
import com.datastax.oss.driver.api.core.session.ProgrammaticArguments;
import com.datastax.oss.driver.api.core.time.TimestampGenerator;
import com.datastax.oss.driver.internal.core.DefaultProtocolVersionRegistry;
import com.datastax.oss.driver.internal.core.ProtocolVersionRegistry;
import com.datastax.oss.driver.internal.core.context.DefaultDriverContext;
import com.datastax.oss.driver.internal.core.metadata.MetadataManager;
import com.datastax.oss.driver.internal.core.metadata.schema.queries.SchemaQueriesFactory;
import com.datastax.oss.driver.internal.core.time.ServerSideTimestampGenerator;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parts of the Java driver that are replaced, through its extension point for doing so. */
final class SessionContext extends DefaultDriverContext {
  private final Consumer<String> schemaChanges;

  SessionContext(
      DriverConfigLoader loader, ProgrammaticArguments arguments, Consumer<String> schemaChanges) {
    super(loader, arguments);
    this.schemaChanges = schemaChanges;
  }

  /**
   * A client's timestamp that is ahead jams a key of an Accord table; one that is behind is lost.
   */
  @Override
  protected TimestampGenerator buildTimestampGenerator() {
    return new ServerSideTimestampGenerator(this);
  }

  @Override
  protected Map<String, RetryPolicy> buildRetryPolicies() {
    return Map.of(DriverExecutionProfile.DEFAULT_NAME, new IdempotentRetries(this));
  }

  /** Saves two refused connections, on which DSE's protocols would be tried first. */
  @Override
  protected ProtocolVersionRegistry buildProtocolVersionRegistry() {
    return new DefaultProtocolVersionRegistry(getSessionName()) {
      @Override
      public ProtocolVersion highestNonBeta() {
        return ProtocolVersion.V5;
      }
    };
  }

  @Override
  protected SchemaQueriesFactory buildSchemaQueriesFactory() {
    return () -> new KeyspaceQueries(this);
  }

  /** Every schema event, every reply to DDL and every new control connection asks for a refresh. */
  @Override
  protected MetadataManager buildMetadataManager() {
    return new MetadataManager(this) {
      @Override
      public CompletionStage<RefreshSchemaResult> refreshSchema(
          @Nullable String keyspace, boolean evenIfDisabled, boolean flushNow) {
        Runnable announce =
            () -> {
              if (keyspace != null) {
                schemaChanges.accept(keyspace);
              } else {
                getMetadata()
                    .getKeyspaces()
                    .keySet()
                    .forEach(name -> schemaChanges.accept(name.asInternal()));
              }
            };
        // Again once the nodes agree: a definition read meanwhile may come from one that lagged.
        announce.run();
        return super.refreshSchema(keyspace, evenIfDisabled, flushNow)
            .whenComplete((result, error) -> announce.run());
      }
    };
  }
}
