package dev.accordjdbc.internal.engine;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.catalog.SchemaWatch;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.commit.CommitLimits;
import dev.accordjdbc.internal.engine.commit.CommitPlan;
import dev.accordjdbc.internal.engine.commit.Committer;
import dev.accordjdbc.internal.engine.commit.Verdict;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt to commit a transaction. */
final class Commit {
  private final Transaction transaction;
  private final Database database;
  private final Call call;
  private final CommitPlanner planner;

  Commit(Transaction transaction, Call call) {
    this.transaction = transaction;
    this.call = call;
    database = transaction.database;
    planner = new CommitPlanner(transaction);
  }

  @Nullable Refusal run() {
    boolean writing = transaction.hasWrites() || transaction.locks;
    if (!writing && !transaction.checksEveryRead()) {
      return null;
    }
    long start = System.nanoTime();
    if (writing && transaction.forgotKeyedReads) {
      throw ReadRules.tooMuchToRemember();
    }
    transaction.memory.writtenTables.forEach(transaction.memory::carryOver);
    CommitPlan plan = planner.plan();
    if (!plan.writes()
        && !transaction.guessed
        && (plan.guards().isEmpty() || isLoneLinearizableRead(plan))) {
      return null;
    }
    Table table = plan.anchor().table();
    CommitPlan.Size size = CommitLimits.check(plan, database.settings());
    Verdict verdict;
    do {
      Committer.Order order =
          new Committer.Order(
              plan, size, SchemaWatch.of(database.cluster()).generation(), transaction.begun);
      Table redefined = redefinedTable();
      if (redefined != null) {
        return new Refusal(
            table, () -> new Refusal.Diagnosis(CommitScope.definitionChanged(redefined), false));
      }
      verdict =
          planner.isContradicted()
              ? new Verdict.Refused(List.of())
              : Committer.of(database.cluster(), table).commit(order, call, database.listener());
    } while (verdict instanceof Verdict.Outdated);
    if (verdict instanceof Verdict.Applied applied) {
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      database
          .listener()
          .onCommit(
              new AccordListener.Commit(
                  applied.path(), applied.cql(), size.rows(), applied.transactions(), elapsed));
      return null;
    }
    List<Verdict.Breach> breaches = ((Verdict.Refused) verdict).breaches();
    return new Refusal(table, () -> new Blame(transaction, planner, call).diagnose(plan, breaches));
  }

  /** One read of one row that went through Accord needs nothing more to be a snapshot. */
  private boolean isLoneLinearizableRead(CommitPlan plan) {
    return transaction.reads == 1
        && transaction.memory.states.size() == 1
        && transaction.memory.ranges.isEmpty()
        && !transaction.scanned
        && !transaction.hasWrites()
        && plan.anchor().table().storage().mode() == Storage.Mode.FULL;
  }

  /**
   * A written table whose constraints, mode or columns are no longer those that the statements saw.
   */
  private @Nullable Table redefinedTable() {
    for (Table table : transaction.memory.writtenTables) {
      var references = transaction.references.get(table);
      boolean changed =
          database.catalog().find(table.name()) != table
              || (references != null && !references.equals(database.referencesTo(table)));
      if (changed && transaction.hasWritten(table)) {
        return table;
      }
    }
    return null;
  }
}
