package dev.accordjdbc.internal.cluster;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.accordjdbc.internal.cluster.connect.Connector;
import dev.accordjdbc.internal.options.Settings;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one session that connections with the same hosts, credentials and options share. */
public final class Cluster implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
  private static final Map<Settings, Share> OPEN = new ConcurrentHashMap<>();

  /** A cluster, perhaps still connecting, and how many hold it. */
  private record Share(CompletableFuture<Cluster> cluster, int holders) {}

  private final Settings settings;
  private final CqlSession session;
  private final List<Consumer<String>> schemaListeners;
  private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
  private final Deque<AutoCloseable> closeables = new ConcurrentLinkedDeque<>();
  private final ReentrantLock creating = new ReentrantLock();

  private Cluster(Settings settings) {
    List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
    this.settings = settings;
    this.schemaListeners = listeners;
    this.session =
        Connector.connect(
            settings, keyspace -> listeners.forEach(listener -> listener.accept(keyspace)));
    LOG.debug("Connected to {}", settings);
  }

  /** Connects, or joins those who have. Each call is matched by exactly one {@link #close}. */
  public static Cluster acquire(Settings settings) {
    Settings key = settings.withoutKeyspace();
    CompletableFuture<Cluster> mine = new CompletableFuture<>();
    Share share =
        OPEN.merge(
            key,
            new Share(mine, 1),
            (held, fresh) -> new Share(held.cluster(), held.holders() + 1));
    if (share.cluster() == mine) {
      try {
        mine.complete(new Cluster(key));
      } catch (RuntimeException | Error e) {
        OPEN.remove(key);
        mine.completeExceptionally(e);
        throw e;
      }
    }
    try {
      return share.cluster().join();
    } catch (CompletionException e) {
      throw ServerErrors.translate(e);
    }
  }

  /**
   * It has no keyspace, sends no timestamps, and knows the schema of keyspaces but not of tables.
   */
  public CqlSession cqlSession() {
    return session;
  }

  /** The settings of every holder, but for the keyspace. */
  public Settings settings() {
    return settings;
  }

  /**
   * The one instance of a type that all holders share. The factory may ask for other parts. What is
   * {@link AutoCloseable} is closed before the session, the newest first.
   */
  public <T> T shared(Class<T> type, Function<Cluster, T> factory) {
    Object part = parts.get(type);
    return type.cast(part != null ? part : create(type, factory));
  }

  private Object create(Class<?> type, Function<Cluster, ?> factory) {
    creating.lock();
    try {
      Object part = parts.get(type);
      if (part == null) {
        part = factory.apply(this);
        parts.put(type, part);
        if (part instanceof AutoCloseable closeable) {
          closeables.push(closeable);
        }
      }
      return part;
    } finally {
      creating.unlock();
    }
  }

  /** The oldest Cassandra version among the nodes, such as 5.0.9 or 6.0.0-alpha2. */
  public String releaseVersion() {
    return session.getMetadata().getNodes().values().stream()
        .map(Node::getCassandraVersion)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .map(Object::toString)
        .orElse("0.0.0");
  }

  /**
   * Tells the listener each keyspace in which anything has changed, and every keyspace when events
   * may have been missed. It is called on an I/O thread and must not block or throw. For DDL sent
   * through this session it is called before the statement returns.
   */
  public void onSchemaChange(Consumer<String> listener) {
    schemaListeners.add(listener);
  }

  /** Gives up one hold. The last closes the session. */
  @Override
  public void close() {
    Share left =
        OPEN.computeIfPresent(
            settings,
            (key, held) ->
                held.holders() == 1 ? null : new Share(held.cluster(), held.holders() - 1));
    if (left != null) {
      return;
    }
    for (AutoCloseable part = closeables.poll(); part != null; part = closeables.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        LOG.warn("Could not close {}", part.getClass().getSimpleName(), e);
      }
    }
    Connector.disconnect(session);
    LOG.debug("Disconnected from {}", settings);
  }
}
