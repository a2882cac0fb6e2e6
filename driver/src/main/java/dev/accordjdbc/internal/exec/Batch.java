package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.exec.cql.CqlBatch;
import dev.accordjdbc.internal.exec.cql.DataCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a JDBC batch whose entries may be any statements, with the effect of their order. Neighbours
 * that can share requests are gathered: plain CQL writes, and SQL writes of one kind to one table.
 */
public final class Batch {
  private static final int MOST_SQL_AT_ONCE = 1_000;

  /**
   * One entry of a batch.
   *
   * @param commands its statement, or those of its script
   * @param alone runs it if it can share no request
   */
  public record Entry(
      List<Command> commands, Invocation invocation, Supplier<Result.Count> alone) {}

  /** Writes that agree in this would each take the same path if they ran alone. */
  private record Sort(Table table, Class<?> plan, boolean upsert, boolean canBeBlind) {}

  private final Session session;
  private final Call call;
  private final Consumer<Result.Count> counts;
  private final CqlBatch cql;
  private final List<SqlBatch.Entry> sql = new ArrayList<>();
  private @Nullable Sort sqlSort;

  private Batch(Session session, Call call, Consumer<Result.Count> counts) {
    this.session = session;
    this.call = call;
    this.counts = counts;
    cql = new CqlBatch(session, call, counts);
  }

  /**
   * Runs the entries, handing over each count in order until one fails. Each is recognised only in
   * its turn.
   */
  public static <T> void run(
      Session session,
      Call call,
      List<T> entries,
      Function<T, Entry> recognise,
      Consumer<Result.Count> counts) {
    Batch batch = new Batch(session, call, counts);
    try {
      entries.forEach(entry -> batch.add(recognise.apply(entry)));
    } finally {
      // Those before an entry that failed are written, and a failure of theirs comes first.
      batch.send();
    }
  }

  private void add(Entry entry) {
    if (entry.commands().size() > 1 || !gather(entry.commands().get(0), entry.invocation())) {
      send();
      call.checkAlive();
      counts.accept(entry.alone().get());
    }
  }

  private boolean gather(Command command, Invocation invocation) {
    Command routed = command instanceof DataCommand data ? data.route(session) : command;
    SqlWrite write = routed instanceof SqlCommand statement ? statement.asWrite(session) : null;
    if (write == null) {
      sendSql();
      return cql.add(routed, invocation);
    }
    cql.send();
    WritePlan plan = write.plan(invocation);
    Sort sort = new Sort(plan.table(), plan.getClass(), plan.isUpsert(), plan.canBeBlind());
    if (!sort.equals(sqlSort) || sql.size() == MOST_SQL_AT_ONCE) {
      sendSql();
      sqlSort = sort;
    }
    return plan.returning().isEmpty() && sql.add(new SqlBatch.Entry(write, invocation));
  }

  /** At most one of the two has anything waiting. */
  private void send() {
    cql.send();
    sendSql();
  }

  private void sendSql() {
    if (!sql.isEmpty()) {
      List<SqlBatch.Entry> entries = List.copyOf(sql);
      sql.clear();
      call.checkAlive();
      new SqlBatch(session, counts).execute(entries);
    }
  }
}
