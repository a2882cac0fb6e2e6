package dev.accordjdbc.internal.exec.ddl;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.RecordFormat;
import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.TableOptions;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.SqlCommand;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The schema as one DDL statement reads and changes it, with the locks that it has taken. */
final class Schema implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Schema.class);

  private final Session session;
  private final ClusterCatalog catalog;
  private final Map<String, SchemaLock> locks = new HashMap<>();
  private Call call;

  Schema(Session session, Call call) {
    this.session = session;
    this.call = call;
    catalog = session.catalog();
    catalog.invalidate();
  }

  Session session() {
    return session;
  }

  ClusterCatalog catalog() {
    return catalog;
  }

  Call call() {
    return call;
  }

  @Nullable Table find(TableName name) {
    return catalog.find(name);
  }

  /** An ordinary table, which must exist. */
  Table table(TableName name) {
    return expect(catalog.require(name), Table.Sort.TABLE);
  }

  static Table expect(Table table, Table.Sort sort) {
    Table.Sort actual = table.definition().sort();
    if (actual != sort) {
      throw Failure.NOT_SUPPORTED.because(
          table + " is a " + word(actual) + ", but this statement needs a " + word(sort) + ".");
    }
    return table;
  }

  static String word(Table.Sort sort) {
    return switch (sort) {
      case INTERNAL -> "table of the driver's";
      case VIRTUAL -> "virtual table";
      default -> sort.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    };
  }

  static Column column(Table table, String name) {
    Column column = table.column(name);
    if (column == null || column.rules().hidden()) {
      throw Failure.UNKNOWN_COLUMN.because(table + " has no column " + name + ".");
    }
    return column;
  }

  /** Whether a name is free. If not, throws unless the statement said IF NOT EXISTS. */
  boolean isFree(TableName name, boolean ifNotExists) {
    refuseDriverName(name.name());
    Table existing = find(name);
    if (existing != null && !ifNotExists) {
      throw Failure.ALREADY_EXISTS.because(
          "There is already a " + word(existing.definition().sort()) + " called " + name + ".");
    }
    return existing == null;
  }

  static void refuseDriverName(String name) {
    if (ClusterCatalog.isDriverName(name)) {
      throw Failure.NOT_SUPPORTED.because(
          "Names that start with "
              + ClusterCatalog.DRIVER_PREFIX
              + " are the driver's. Choose another.");
    }
  }

  SqlRecord record(TableName name) {
    return catalog.record(name);
  }

  /** Runs CQL in which every name is qualified. */
  void run(String cql) {
    keepLocks();
    catalog.changeSchema(cql, null, call);
  }

  /** Runs an SQL write as the connection itself would. */
  void write(String sql) {
    new SqlCommand(Lexer.statement(sql))
        .execute(session, Invocation.of(Invocation.Expectation.COUNT, call));
  }

  void runAsWritten(Ddl.Cql statement) {
    catalog.changeSchema(statement.text(), statement.keyspace(), call);
  }

  /** Creates a table with its record in one step. Options are joined to it by AND. */
  void create(
      TableName name, boolean ifNotExists, String columns, TableOptions options, SqlRecord record) {
    run(
        "CREATE TABLE "
            + (ifNotExists ? "IF NOT EXISTS " : "")
            + name.toCql()
            + " "
            + columns
            + " WITH "
            + options.toCql(RecordFormat.toComment(record)));
  }

  /** Those of an Accord table, wherever Accord is on. */
  TableOptions transactionalOptions() {
    return catalog.accordEnabled()
        ? new TableOptions(List.of("transactional_mode = 'full'"), null, "full")
        : TableOptions.NONE;
  }

  void edit(TableName name, Consumer<SqlRecord.Draft> change) {
    edit(name, TableOptions.NONE, change);
  }

  /** Changes a table's record, and with it any other options, in one step. */
  void edit(TableName name, TableOptions options, Consumer<SqlRecord.Draft> change) {
    lock(name);
    SqlRecord old = record(name);
    SqlRecord changed = old.with(change);
    if (!changed.equals(old) || !options.others().isEmpty()) {
      run(
          "ALTER TABLE "
              + name.toCql()
              + " WITH "
              + options.toCql(RecordFormat.toComment(changed)));
    }
  }

  /** Like {@link #edit}, with the table's present columns, and no others, in the draft. */
  void editColumns(TableName name, Consumer<SqlRecord.Draft> change) {
    lock(name);
    SqlRecord old = record(name);
    List<SqlRecord.DeclaredColumn> columns =
        catalog.require(name).columns().stream()
            .map(
                c ->
                    requireNonNullElse(
                        old.column(c.name()),
                        new SqlRecord.DeclaredColumn(c.name(), c.rules(), null, null)))
            .toList();
    edit(
        name,
        draft -> {
          draft.columns.clear();
          draft.columns.addAll(columns);
          change.accept(draft);
        });
  }

  /** Keeps other statements from changing records in the table's keyspace until this one ends. */
  void lock(TableName name) {
    if (!locks.containsKey(name.keyspace())) {
      locks.put(name.keyspace(), SchemaLock.take(session, name.keyspace(), call));
      catalog.invalidate();
    }
  }

  /** Long work calls this as it goes. */
  void keepLocks() {
    locks.values().forEach(lock -> lock.keep(call));
  }

  /**
   * Does the work; if it fails, tries to undo what led up to it, even if the call was cancelled.
   */
  void orUndo(Runnable work, Runnable undo) {
    try {
      work.run();
    } catch (DbException e) {
      try {
        unhurried(undo);
      } catch (DbException second) {
        DbException both =
            e.failure()
                .because(
                    e.getMessage()
                        + " The statement could not be undone in full: "
                        + second.getMessage(),
                    e);
        both.addSuppressed(second);
        throw both;
      }
      throw e;
    }
  }

  @Override
  public void close() {

    for (SchemaLock lock : locks.values()) {
      try {
        unhurried(() -> lock.release(call));
      } catch (DbException e) {
        LOG.warn("Could not release a schema lock. It will expire by itself.", e);
      }
    }
  }

  private void unhurried(Runnable work) {
    Call original = call;
    boolean interrupted = Thread.interrupted();
    call = Call.unlimited();
    try {
      work.run();
    } finally {
      call = original;
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
