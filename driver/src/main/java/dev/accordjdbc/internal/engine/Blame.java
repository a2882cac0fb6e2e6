package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.commit.CommitPlan;
import dev.accordjdbc.internal.engine.commit.Condition;
import dev.accordjdbc.internal.engine.commit.Guard;
import dev.accordjdbc.internal.engine.commit.Verdict;
import dev.accordjdbc.internal.engine.read.RowCodec;
import dev.accordjdbc.internal.engine.read.ServerReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Works out from the guards that failed what to tell the application. */
final class Blame {
  private final Transaction transaction;
  private final CommitPlanner planner;
  private final Call call;

  Blame(Transaction transaction, CommitPlanner planner, Call call) {
    this.transaction = transaction;
    this.planner = planner;
    this.call = call;
  }

  Refusal.Diagnosis diagnose(CommitPlan plan, List<Verdict.Breach> reported) {
    List<Verdict.Breach> breaches = reported.isEmpty() ? lookAgain(plan) : reported;
    DbException seen = null;
    DbException duplicate = null;
    DbException other = null;
    boolean absenceSeen = false;
    for (Verdict.Breach breach : breaches) {
      Object origin = planner.originOf(breach.guard());
      DbException conflict = conflict(origin, breach.guard().target().table());
      if (origin instanceof RowState state) {
        RowConflict stale = staleVersion(state, breach.found());
        if (stale != null) {
          return new Refusal.Diagnosis(stale, false);
        }
        if (isInserted(state) && !(state.shown && transaction.checksEveryRead())) {
          duplicate = duplicate != null ? duplicate : duplicate(state);
          absenceSeen |= state.shown;
          continue;
        }
      }
      if (isShown(origin)) {
        seen = seen != null ? seen : conflict;
      } else {
        other = other != null ? other : conflict;
      }
    }
    if (seen != null) {
      return new Refusal.Diagnosis(seen, false);
    }
    if (duplicate != null) {
      return new Refusal.Diagnosis(duplicate, !absenceSeen);
    }
    // With no breach at all, the row has changed back since.
    return new Refusal.Diagnosis(
        other != null ? other : conflict(null, plan.anchor().table()), true);
  }

  private List<Verdict.Breach> lookAgain(CommitPlan plan) {
    Map<Guard, CompletableFuture<@Nullable ByteBuffer @Nullable []>> rows = new LinkedHashMap<>();
    for (Guard guard : plan.allGuards()) {
      if (planner.originOf(guard) instanceof RowState state
          && (state.isContradicted() || !planner.isContradicted())) {
        ServerReader reader =
            transaction.database.reader(state.table(), guard.columns(), TableRead.Purpose.CHANGE);
        rows.put(
            guard,
            guard.target().isRow()
                ? reader.rows(List.of(guard.target().key())).get(0)
                : CompletableFuture.completedFuture(
                    reader.rowsOfPartition(List.of(), guard.target().key(), call).next()));
      }
    }
    List<Verdict.Breach> breaches = new ArrayList<>();
    rows.forEach(
        (guard, row) -> {
          @Nullable ByteBuffer[] found = call.await(row);
          if (planner.isContradicted() || !guard.holds(found)) {
            breaches.add(new Verdict.Breach(guard, found));
          }
        });
    return breaches;
  }

  private static @Nullable RowConflict staleVersion(
      RowState state, @Nullable ByteBuffer @Nullable [] found) {
    Column version = state.version;
    @Nullable ByteBuffer[] stored = state.stored();
    if (version == null || stored == null || !state.known().get(version.index())) {
      return null;
    }
    int index = version.index();
    ByteBuffer actual = found == null ? null : found[index];
    if (Condition.unchanged(version, stored[index]).holds(actual)) {
      return null;
    }
    RowCodec codec = RowCodec.of(state.table());
    return RowConflict.stale(
        state.table(), state.key, codec.decode(index, stored[index]), codec.decode(index, actual));
  }

  /** Not where a write looked first, as ON CONFLICT does: that would have met no duplicate. */
  private static boolean isInserted(RowState state) {
    return state.stored() == null
        && state.lookupsByWrites <= 1
        && state.write != null
        && state.write.effect() == Write.Effect.REPLACE;
  }

  private static boolean isShown(@Nullable Object origin) {
    return origin instanceof RowState state
        ? state.shown
        : origin instanceof RangeRead range && range.shown;
  }

  private static DbException duplicate(RowState state) {
    boolean claim = ClusterCatalog.isDriverName(state.table().name().name());
    return Failure.DUPLICATE_KEY.because(
        (claim
                ? "Duplicate value: another transaction has taken a value of a UNIQUE constraint."
                : "Duplicate key "
                    + state.key
                    + " in "
                    + state.table()
                    + ": another transaction has inserted it.")
            + " Nothing was written.");
  }

  private RowConflict conflict(@Nullable Object origin, Table table) {
    if (origin instanceof RangeRead range) {
      return RowConflict.changed(
          table, range.slice.prefix(), "a range of rows that was read has changed");
    }
    if (!(origin instanceof RowState state)) {
      return RowConflict.changed(
          table, List.of(), "a row that the transaction relied on has changed");
    }
    Partition.Id owner =
        ClusterCatalog.isDriverName(table.name().name())
            ? transaction.tokenOwners.get(state.key)
            : null;
    return owner != null
        ? RowConflict.changed(
            owner.table(), owner.key(), "another transaction has locked or referenced the row")
        : RowConflict.changed(table, state.key, "another transaction has changed the row");
  }
}
