package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.BlindWrite;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.BlindWrites;
import dev.accordjdbc.internal.engine.commit.CommitOutline;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs an SQL write on one connection, by the cheapest path that keeps its meaning. */
final class SqlWrite {
  /** All that the application learns of a write, in a form that a replay can compare. */
  record Written(long count, List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
    Result.Rows asRows() {
      return new Result.Rows(columns, RowCursor.of(rows.stream().map(List::toArray).toList()));
    }

    Result.Count asCount() {
      return columns.isEmpty() && count == 1
          ? Result.Count.ONE
          : new Result.Count(count, columns.isEmpty() ? null : asRows());
    }
  }

  private final Session session;
  private final Plans plans;

  /** As they were when the statement was issued, whenever it runs again. */
  private final PlanOptions options;

  SqlWrite(Session session, Plans plans) {
    this.session = session;
    this.plans = plans;
    options = session.planOptions();
  }

  Result execute(Invocation invocation) {
    WritePlan plan = plan(invocation);
    boolean hasRows = !plan.returning().isEmpty();
    if (!hasRows) {
      invocation.requireCountWanted();
    }
    Written written = write(plan, invocation);
    return hasRows && invocation.expectation() != Invocation.Expectation.COUNT
        ? written.asRows()
        : written.asCount();
  }

  Written write(WritePlan plan, Invocation invocation) {
    session.checkWritable();
    return write(plan, invocation, blindWrites(plan, invocation));
  }

  /** Goes on from what {@link #blindWrites} gave. */
  Written write(WritePlan plan, Invocation invocation, @Nullable List<BlindWrite> blind) {
    if (blind != null && blind.size() == 1) {
      BlindWrites writes = new BlindWrites(session.database(), plan.table(), invocation.call());
      writes.writeAll(List.of(writes.encode(blind.get(0))), done -> {});
      return writtenBlind(plan, invocation, blind);
    }
    boolean inserts =
        blind != null
            && blind.stream().allMatch(write -> write.operation() == BlindWrite.Operation.INSERT);
    Function<StatementContext, Written> statement =
        blind != null && inserts ? upserting(plan, invocation, blind) : checked(invocation);
    try {
      return session.write(invocation, statement);
    } catch (DbException e) {
      if (!Pieces.couldHelp(session, e)) {
        throw e;
      }
      return Pieces.run(session, invocation, statement);
    }
  }

  /**
   * The statement as a transaction runs it. It is planned each time, as its table may have changed.
   */
  Function<StatementContext, Written> checked(Invocation invocation) {
    return context -> {
      WritePlan plan = plan(invocation);
      List<Column> returned = returned(plan, invocation.keys());
      WritePlan.Outcome outcome = plan.execute(context, returned);
      if (outcome.stale() != null
          && session.settings().get(Option.ON_STALE_VERSION) == Option.StaleVersion.THROW) {
        throw outcome.stale();
      }
      List<List<@Nullable Object>> rows =
          returned.isEmpty() ? List.of() : outcome.rows().stream().map(Arrays::asList).toList();
      return new Written(outcome.count(), describe(plan.table(), returned), rows);
    };
  }

  /** The statement's rows if it is to check nothing, which only one in auto-commit can be. */
  @Nullable List<BlindWrite> blindWrites(WritePlan plan, Invocation invocation) {
    return isBlind(plan) ? plan.blindWrites(session.outsideTransaction(invocation)) : null;
  }

  Written writtenBlind(WritePlan plan, Invocation invocation, List<BlindWrite> writes) {
    List<Column> returned = returned(plan, invocation.keys());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int i = 0; i < writes.size() && !returned.isEmpty(); i++) {
      @Nullable Object[] row = writes.get(i).row();
      rows.add(returned.stream().map(column -> row[column.index()]).toList());
    }
    return new Written(writes.size(), describe(plan.table(), returned), rows);
  }

  WritePlan plan(Invocation invocation) {
    return (WritePlan)
        plans.current(session.catalog(), options).forArguments(invocation.arguments());
  }

  List<String> explainCommit(WritePlan plan) {
    String checked =
        plan.table().storage().isAccord() ? "one Accord block" : "one LWT, within one partition";
    List<String> lines = new ArrayList<>();
    if (isBlind(plan)) {
      lines.add("Commit: a plain write if it names one row, otherwise " + checked);
      lines.add(CommitOutline.plain(plan.rowWrites().get(0)));
    } else {
      lines.add("Commit: " + checked);
      lines.addAll(new CommitOutline(plan.rowWrites()).checked());
    }
    return lines;
  }

  static List<ResultColumn> describe(Table table, List<Column> columns) {
    return columns.isEmpty()
        ? List.of()
        : columns.stream().map(column -> ResultColumn.of(table, column)).toList();
  }

  boolean isBlind(WritePlan plan) {
    return session.autoCommit()
        && (plan.isUpsert() || session.settings().get(Option.WRITES) == Option.Writes.BLIND)
        && plan.returning().isEmpty()
        && plan.canBeBlind()
        && !Constraints.anyOn(session, plan.table());
  }

  private Function<StatementContext, Written> upserting(
      WritePlan plan, Invocation invocation, List<BlindWrite> writes) {
    return context -> {
      if (plan(invocation).table() != plan.table()) {
        // The rows were made for a definition that has changed since.
        return checked(invocation).apply(context);
      }
      writes.forEach(write -> context.writer().upsert(plan.table(), write.row(), write.given()));
      return writtenBlind(plan, invocation, writes);
    };
  }

  private static List<Column> returned(WritePlan plan, KeyRequest keys) {
    Table table = plan.table();
    if (!plan.returning().isEmpty() || keys.equals(KeyRequest.NONE)) {
      return plan.returning();
    }
    List<Column> visible = table.visibleColumns();
    if (keys instanceof KeyRequest.Named named) {
      return named.names().stream().map(name -> named(table, name)).toList();
    }
    if (keys instanceof KeyRequest.Numbered numbered) {
      return numbered.positions().stream()
          .map(position -> numbered(table, visible, position))
          .toList();
    }
    List<Column> identities =
        visible.stream().filter(column -> column.rules().identity() != null).toList();
    return identities.isEmpty()
        ? table.primaryKey().stream().filter(visible::contains).toList()
        : identities;
  }

  private static Column named(Table table, String name) {
    Column exact = table.column(name);
    return exact != null
        ? exact
        : table.columns().stream()
            .filter(column -> column.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.UNKNOWN_COLUMN.because(
                        table + " has no column " + name + " to return."));
  }

  private static Column numbered(Table table, List<Column> columns, int position) {
    if (position < 1 || position > columns.size()) {
      throw Failure.INVALID_INDEX.because(table + " has no column " + position + " to return.");
    }
    return columns.get(position - 1);
  }
}
