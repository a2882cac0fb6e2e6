package dev.accordjdbc.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.accordjdbc.AccordListener.FenceResult;
import dev.accordjdbc.CommitUnknownException;
import dev.accordjdbc.conformance.faults.Fault.Delivery;
import dev.accordjdbc.conformance.faults.Fault.Symptom;
import dev.accordjdbc.conformance.faults.Payment.Shape;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Gives each step of a commit each fault. What the application is told must match the data. */
class LostReplyTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  /** Most cases spend their time waiting for a timeout or a reconnection, so they run together. */
  private static final ExecutorService CASES = Executors.newFixedThreadPool(12);

  private interface Case {
    void run() throws Exception;
  }

  @BeforeAll
  static void createTables() throws SQLException {
    Payment.createTables(db);
    Payment.createTables(lwt);
  }

  @AfterAll
  static void stopThreads() {
    CASES.shutdownNow();
  }

  @TestFactory
  List<DynamicTest> aLostCommitAppliesExactlyOnce() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Fault fault : Fault.all()) {
      for (Shape shape : Shape.values()) {
        if (fault.symptom() != Symptom.SILENCE || shape == Shape.ADJUSTED) {
          tests.add(started(shape + " " + fault, () -> commitsOnce(shape, fault, null)));
        }
      }
    }
    return tests;
  }

  @TestFactory
  List<DynamicTest> aLostFenceIsAskedAgain() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Fault fenceFault : Fault.all()) {
      for (Delivery delivery : List.of(Delivery.AT_ONCE, Delivery.LATE)) {
        tests.add(
            started(
                "commit delivered " + delivery + ", fence " + fenceFault,
                () ->
                    commitsOnce(
                        Shape.ADJUSTED, new Fault(delivery, Symptom.TIMEOUT_ERROR), fenceFault)));
      }
    }
    return tests;
  }

  private static void commitsOnce(Shape shape, Fault commitFault, @Nullable Fault fenceFault)
      throws Exception {
    try (Rig rig = new Rig(db, timeoutFor(commitFault))) {
      // With the lane deleted, a fence that failed to close it would go unnoticed.
      rig.proxy.always(Steps.DELETE_OWN_ROW, Fault.FAIL);
      Interception commit = rig.proxy.next(Steps.COMMIT, commitFault);
      Interception fence = fenceFault == null ? null : rig.proxy.next(Steps.FENCE, fenceFault);
      Payment payment = new Payment(db, shape);
      Connection connection = rig.connect();

      Attempt attempt = payment.run(connection);
      commit.deliver();
      if (fence != null) {
        fence.deliver();
      }

      payment.assertOutcome(attempt, "committed");
      assertThat(rig.events.fences())
          .startsWith(
              commitFault.delivery() == Delivery.AT_ONCE
                  ? FenceResult.COMMITTED
                  : FenceResult.FENCED);
      assertStillWorks(db, connection);
    }
  }

  @TestFactory
  List<DynamicTest> aFaultBeforeTheCommitIsSentAppliesItOnceOrNotAtAll() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Fault fault : Fault.all()) {
      if (fault.symptom() != Symptom.SILENCE) {
        tests.add(started("opening a lane " + fault, () -> isNeverUnknown(Steps.OPEN_LANE, fault)));
        tests.add(started("staging " + fault, () -> isNeverUnknown(Steps.STAGE, fault)));
      }
    }
    tests.add(
        started(
            "reading", () -> isNeverUnknown(Steps.READ, new Fault(Delivery.AT_ONCE, Symptom.CUT))));
    return tests;
  }

  private static void isNeverUnknown(Predicate<String> step, Fault fault) throws Exception {
    try (Rig rig = new Rig(db, "")) {
      Interception lost = rig.proxy.next(step, fault);
      Payment payment = new Payment(db, Shape.STAGED);
      Connection connection = rig.connect();

      Attempt attempt = payment.run(connection);
      lost.deliver();

      assertThat(attempt.outcome()).isNotEqualTo(Attempt.Outcome.UNKNOWN);
      payment.assertOutcome(attempt, attempt.label());
      assertStillWorks(db, connection);
    }
  }

  @TestFactory
  List<DynamicTest> withoutReceiptsALostReplyIsUnknownAndNeverSentAgain() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Fault fault : Fault.all()) {
      tests.add(started("LWT " + fault, () -> isUnknown(lwt, fault)));
      tests.add(started("Accord " + fault, () -> isUnknown(db, fault)));
    }
    return tests;
  }

  private static void isUnknown(CassandraExtension server, Fault fault) throws Exception {
    try (Rig rig =
        new Rig(server, timeoutFor(fault) + (server == db ? "&commitReceipts=false" : ""))) {
      Interception commit = rig.proxy.next(Steps.COMMIT, fault);
      Payment payment = new Payment(server, Shape.ADJUSTED);
      Connection connection = rig.connect();

      Attempt attempt = payment.run(connection);
      commit.deliver();

      assertThat((Throwable) attempt.error()).isInstanceOf(CommitUnknownException.class);
      assertThat(rig.proxy.count(Steps.COMMIT)).isOne();
      assertThat(payment.timesApplied()).isEqualTo(fault.delivery() == Delivery.NEVER ? 0 : 1);
      assertStillWorks(server, connection);
    }
  }

  @Test
  void aDelayedReplyNeedsNoFence() throws Exception {
    try (Rig rig = new Rig(db, "")) {
      Interception commit = rig.proxy.next(Steps.COMMIT, Fault.HOLD_REPLY);
      Payment payment = new Payment(db, Shape.ADJUSTED);
      Background paying = payment.start(rig.connect());

      commit.release();

      payment.assertOutcome(paying.result(), "committed");
      assertThat(rig.events.fences()).isEmpty();
    }
  }

  @Test
  void aBlockThatArrivesJustBeforeItsFenceCommits() throws Exception {
    try (Rig rig = new Rig(db, "")) {
      Interception commit = rig.proxy.next(Steps.COMMIT, Fault.FAIL_AND_HOLD);
      Interception fence = rig.proxy.next(Steps.FENCE, Fault.HOLD_REQUEST);
      Payment payment = new Payment(db, Shape.ADJUSTED);
      Background paying = payment.start(rig.connect());

      fence.await();
      commit.deliver();
      fence.release();

      payment.assertOutcome(paying.result(), "committed");
      assertThat(rig.proxy.count(Steps.COMMIT)).isOne();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBlockThatArrivesJustAfterItsFenceDoesNothing(Shape shape) throws Exception {
    try (Rig rig = new Rig(db, "")) {
      Interception commit = rig.proxy.next(Steps.COMMIT, Fault.FAIL_AND_HOLD);
      Interception fence = rig.proxy.next(Steps.FENCE, Fault.HOLD_REPLY);
      Payment payment = new Payment(db, shape);
      Background paying = payment.start(rig.connect());

      fence.await();
      commit.deliver();
      assertThat(payment.timesApplied()).isZero();
      fence.release();

      payment.assertOutcome(paying.result(), "committed");
    }
  }

  @Test
  void aFencedCommitWhoseRowsHaveChangedIsAConflict() throws Exception {
    try (Rig rig = new Rig(db, "")) {
      Interception commit = rig.proxy.next(Steps.COMMIT, Fault.FAIL_AND_HOLD);
      Interception fence = rig.proxy.next(Steps.FENCE, Fault.HOLD_REPLY);
      Payment payment = new Payment(db, Shape.READ_THEN_WRITTEN);
      Background paying = payment.start(rig.connect());

      fence.await();
      payment.disturb();
      fence.release();
      Attempt attempt = paying.result();
      commit.deliver();

      payment.assertOutcome(attempt, "40001");
    }
  }

  @Test
  void aCommitThatIsAlwaysLostFailsAndNeverApplies() throws Exception {
    try (Rig rig = new Rig(db, "")) {
      List<Interception> commits =
          Stream.generate(() -> rig.proxy.next(Steps.COMMIT, Fault.FAIL_AND_HOLD))
              .limit(50)
              .toList();
      Payment payment = new Payment(db, Shape.ADJUSTED);

      Attempt attempt = payment.run(rig.connect());
      commits.stream().limit(rig.proxy.count(Steps.COMMIT)).forEach(Interception::deliver);

      assertThat(attempt.outcome()).isEqualTo(Attempt.Outcome.FAILED);
      assertThat(payment.timesApplied()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource
  void withNoAnswerToAnyFenceTheOutcomeIsUnknown(Delivery delivery) throws Exception {
    try (Rig rig = new Rig(db, "commitResolutionTimeout=300ms")) {
      Interception commit =
          rig.proxy.next(Steps.COMMIT, new Fault(delivery, Symptom.TIMEOUT_ERROR));
      rig.proxy.always(Steps.FENCE, Fault.FAIL);
      Payment payment = new Payment(db, Shape.ADJUSTED);
      Connection connection = rig.connect();

      assertThat((Throwable) payment.run(connection).error())
          .isInstanceOf(CommitUnknownException.class);
      assertThat(rig.proxy.count(Steps.COMMIT)).isOne();
      rig.proxy.heal();
      // The next commit must not share a lane with the block that is still on its way.
      assertStillWorks(db, connection);
      commit.deliver();

      assertThat(payment.timesApplied()).isEqualTo(delivery == Delivery.NEVER ? 0 : 1);
    }
  }

  @Test
  void aLaneThatVanishesBeforeTheFenceGivesUnknown() throws Exception {
    try (Rig rig = new Rig(db, "")) {
      rig.proxy.next(Steps.COMMIT, new Fault(Delivery.AT_ONCE, Symptom.TIMEOUT_ERROR));
      Interception fence = rig.proxy.next(Steps.FENCE, Fault.HOLD_REQUEST);
      Payment payment = new Payment(db, Shape.ADJUSTED);
      Background paying = payment.start(rig.connect());

      fence.await();
      String lanes = db.keyspace() + ".accord_jdbc_lanes_v1";
      db.cql()
          .execute("SELECT aj_lane FROM " + lanes)
          .forEach(
              lane ->
                  db.cql().execute("DELETE FROM " + lanes + " WHERE aj_lane = ?", lane.getUuid(0)));
      fence.release();

      assertThat(paying.result().label()).isEqualTo("08007");
      assertThat(payment.timesApplied()).isOne();
    }
  }

  private static void assertStillWorks(CassandraExtension server, Connection connection)
      throws SQLException {
    Waits.until("the connection to recover", () -> isValid(connection));
    Payment next = new Payment(server, Shape.ADJUSTED);
    next.assertOutcome(next.run(connection), "committed");
  }

  private static boolean isValid(Connection connection) {
    try {
      return connection.isValid(5);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private static String timeoutFor(Fault fault) {
    return "requestTimeout=" + (fault.symptom() == Symptom.SILENCE ? "4s" : "30s");
  }

  private static DynamicTest started(String name, Case body) {
    Future<?> result =
        CASES.submit(
            () -> {
              body.run();
              return null;
            });
    return dynamicTest(name, () -> Waits.result(result));
  }
}
