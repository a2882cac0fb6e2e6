package dev.accordjdbc.internal.exec;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.engine.Database;
import dev.accordjdbc.internal.engine.Isolation;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection's state: its keyspace, its modes and its open transaction. One thread at a time.
 */
public final class Session implements AutoCloseable {
  private final Settings settings;
  private final Database database;
  private final Requests requests;
  private final AutoCommit alone = new AutoCommit(this);
  private final Map<TableName, Long> lastValues = new HashMap<>();
  private PlanOptions planOptions;
  private Isolation isolation = Isolation.READ_COMMITTED;
  private boolean autoCommit = true;
  private boolean readOnly;
  private boolean closed;
  private @Nullable UnitOfWork open;

  private Session(Settings settings, Cluster cluster) {
    this.settings = settings;
    database = Database.of(cluster, Listeners.of(settings));
    requests = Requests.of(cluster);
    planOptions = planOptions(null);
  }

  public static Session open(Settings settings) {
    Cluster cluster = Cluster.acquire(settings);
    try {
      Session session = new Session(settings, cluster);
      session.setKeyspace(settings.keyspace());
      return session;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  public Settings settings() {
    return settings;
  }

  public Cluster cluster() {
    return database.cluster();
  }

  public ClusterCatalog catalog() {
    return database.catalog();
  }

  public Requests requests() {
    return requests;
  }

  public AccordListener listener() {
    return database.listener();
  }

  public @Nullable String keyspace() {
    return planOptions.keyspace();
  }

  /** Takes the exact name, or else the only keyspace that differs from it in letter case alone. */
  public void setKeyspace(@Nullable String name) {
    planOptions = planOptions(name == null ? null : Keyspaces.resolve(cluster(), name));
  }

  public PlanOptions planOptions() {
    return planOptions;
  }

  /** False also between a BEGIN and the end of its transaction. */
  public boolean autoCommit() {
    return autoCommit && open == null;
  }

  /** Turning it on commits the open transaction. */
  public void setAutoCommit(boolean on, Call call) {
    if (on && !autoCommit()) {
      commit(call);
    }
    autoCommit = on;
  }

  /** Whether a statement, a savepoint or BEGIN has begun a transaction. */
  public boolean inTransaction() {
    return open != null;
  }

  public boolean hasPendingWrites() {
    return open != null && open.hasWrites();
  }

  /** Begins a transaction, in auto-commit too, unless one is open. */
  public void begin() {
    work();
  }

  /** Whatever the outcome, no transaction is open afterwards. */
  public void commit(Call call) {
    UnitOfWork work = open;
    open = null;
    if (work != null) {
      work.commit(call);
    }
  }

  public void rollback() {
    if (open != null) {
      open.rollback();
      open = null;
    }
  }

  public Object setSavepoint(@Nullable String name) {
    return savepoints().setSavepoint(name);
  }

  public void rollbackTo(Object savepoint) {
    savepoints().rollbackTo(savepoint);
  }

  public void release(Object savepoint) {
    savepoints().release(savepoint);
  }

  public Object savepointNamed(String name) {
    return savepoints().savepointNamed(name);
  }

  public Isolation isolation() {
    return isolation;
  }

  public void setIsolation(Isolation level) {
    if (level != isolation) {
      restart("The isolation level", () -> isolation = level);
    }
  }

  public boolean readOnly() {
    return readOnly;
  }

  public void setReadOnly(boolean on) {
    if (on != readOnly) {
      restart("Read-only mode", () -> readOnly = on);
    }
  }

  /**
   * Runs one statement that writes, in the open transaction or in one of its own. It may be run
   * again later, and counts as having done the same if it returns an equal result.
   */
  public <T> T write(Invocation invocation, Function<StatementContext, T> statement) {
    checkWritable();
    return autoCommit()
        ? alone.write(invocation, isolation, statement)
        : work().write(invocation, statement);
  }

  public RowCursor query(Invocation invocation, Function<StatementContext, RowCursor> statement) {
    if (autoCommit() && isolation != Isolation.READ_COMMITTED) {
      return alone.checkedQuery(invocation, statement);
    }
    if (autoCommit()) {
      return statement.apply(outsideTransaction(invocation));
    }
    UnitOfWork work = work();
    boolean nothingToCheck = readOnly && isolation == Isolation.READ_COMMITTED;
    return nothingToCheck
        ? work.queryUnchecked(invocation, statement)
        : work.query(invocation, statement);
  }

  /**
   * Runs work in a transaction of its own, whatever is open, again and again while it conflicts.
   */
  public <T> T separately(Call call, Function<StatementContext, T> work) {
    return alone.write(
        Invocation.of(Invocation.Expectation.EITHER, call), Isolation.READ_COMMITTED, work);
  }

  /**
   * Runs several writes of which a transaction keeps all or none. In auto-commit each commits by
   * itself.
   */
  public void asOneStatement(Runnable writes) {
    if (autoCommit()) {
      writes.run();
      return;
    }
    Object start = setSavepoint(null);
    try {
      writes.run();
    } catch (RuntimeException | Error e) {
      rollbackTo(start);
      throw e;
    } finally {
      release(start);
    }
  }

  public void checkWritable() {
    if (readOnly) {
      throw Failure.READ_ONLY.because(
          "The connection is read-only. Call setReadOnly(false) before writing.");
    }
  }

  /** Drops the open transaction. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      rollback();
      cluster().close();
    }
  }

  public Database database() {
    return database;
  }

  AutoCommit alone() {
    return alone;
  }

  /** What this connection last took from each sequence. */
  Map<TableName, Long> lastValues() {
    return lastValues;
  }

  /** For a statement that reads committed rows only and buffers nothing. */
  StatementContext outsideTransaction(Invocation invocation) {
    return new StatementContext(this, invocation, null, new Generated());
  }

  UnitOfWork work() {
    if (open == null) {
      open = new UnitOfWork(this, isolation);
    }
    return open;
  }

  private UnitOfWork savepoints() {
    if (autoCommit()) {
      throw Failure.TRANSACTION_STATE.because(
          "Savepoints need a transaction. Turn auto-commit off first.");
    }
    return work();
  }

  private void restart(String what, Runnable change) {
    UnitOfWork work = open;
    if (work != null && !work.canRestart()) {
      throw Failure.TRANSACTION_STATE.because(
          what + " cannot change in the middle of a transaction. Commit or roll back first.");
    }
    rollback();
    change.run();
    if (work != null && autoCommit) {
      begin();
    }
  }

  private PlanOptions planOptions(@Nullable String keyspace) {
    return new PlanOptions(
        keyspace, settings.get(Option.VERSION_COLUMNS), settings.get(Option.PUSH_DOWN));
  }
}
