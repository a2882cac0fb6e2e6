package dev.accordjdbc.conformance.history;

import static dev.accordjdbc.conformance.Sql.begin;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.history.ListTable.ListId;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.conformance.workload.Backend;
import dev.accordjdbc.conformance.workload.Bank;
import dev.accordjdbc.conformance.workload.Events;
import dev.accordjdbc.conformance.workload.Load;
import dev.accordjdbc.conformance.workload.Workload;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Concurrent list-append and bank runs on a healthy node. */
class ConcurrentHistoryTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  private static final int THREADS = 12;
  private static final int TRANSACTIONS = Integer.getInteger("accord.history.transactions", 600);

  private final Events events = new Events();

  @ParameterizedTest
  @EnumSource
  void listsAreStrictlySerializable(Backend backend) throws Exception {
    CassandraExtension db = backend == Backend.ACCORD ? accord : lwt;
    try (Connection connection = db.connect()) {
      check(new ListAppend(backend, connection, "lists", 2), db, "");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void listsAreStrictlySerializableWhenCommitsMerge(boolean prepareBlocks) throws Exception {
    try (Connection connection = accord.connect()) {
      check(
          new ListAppend(Backend.ACCORD, connection, "merged_" + prepareBlocks, 4),
          accord,
          "commitLanes=1&prepareBlocks=" + prepareBlocks);
    }
    assertThat(events.mergedCommits()).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void balancesMatchTheLedger(Backend backend) throws Exception {
    CassandraExtension db = backend == Backend.ACCORD ? accord : lwt;
    try (Connection connection = db.connect()) {
      check(new Bank(backend, connection, "bank", 4), db, "commitLanes=2");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void checkerCatchesWriteSkewWhenReadsAreNotValidated(boolean validateReads) throws SQLException {
    String url = accord.url("validateReads=" + validateReads);
    try (Connection first = begin(url);
        Connection second = begin(url)) {
      ListAppend lists;
      try (Connection connection = accord.connect()) {
        lists = new ListAppend(Backend.ACCORD, connection, "skew_" + validateReads, 1);
      }
      ListId x = new ListId(0, 0);
      ListId y = new ListId(0, 1);

      lists.record(
          first,
          outer -> {
            outer.read(x);
            lists.record(
                second,
                inner -> {
                  inner.read(y);
                  inner.append(x);
                  return true;
                });
            outer.append(y);
            return true;
          });

      assertThat(lists.anomalies(accord.cql()))
          .extracting(Anomaly::type)
          .isEqualTo(validateReads ? List.of() : List.of(Anomaly.Type.G2));
    }
  }

  @Test
  void unvalidatedReadsGiveCyclesButLoseNothing() throws Exception {
    try (Connection connection = accord.connect()) {
      ListAppend lists = new ListAppend(Backend.ACCORD, connection, "unvalidated", 2);

      Load.run(lists, accord.url("validateReads=false"), events, THREADS, TRANSACTIONS);

      assertThat(lists.anomalies(accord.cql()))
          .extracting(Anomaly::type)
          .isNotEmpty()
          .isSubsetOf(Anomaly.Type.G_SINGLE, Anomaly.Type.G2);
    }
  }

  private void check(Workload workload, CassandraExtension db, String options) throws Exception {
    List<Attempt> attempts = Load.run(workload, db.url(options), events, THREADS, TRANSACTIONS);

    assertThat(workload.violations(db.cql())).isEmpty();
    // A contended LWT can time out on a healthy node, and then its outcome is unknown.
    assertThat(attempts)
        .filteredOn(attempt -> !attempt.isOrdinary())
        .allMatch(
            attempt ->
                !db.version().hasAccord() && Set.of("08007", "53000").contains(attempt.label()));
    assertThat(Attempt.tally(attempts).get("committed")).isGreaterThan(TRANSACTIONS / 5);
  }
}
