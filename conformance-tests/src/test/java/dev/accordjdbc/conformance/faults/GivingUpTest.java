package dev.accordjdbc.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.faults.Payment.Shape;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The application stops waiting while its commit is in flight. What it is told must still be true.
 */
class GivingUpTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  enum Way {
    CANCEL,
    QUERY_TIMEOUT,
    NETWORK_TIMEOUT,
    INTERRUPT,
    ABORT
  }

  @BeforeAll
  static void createTables() throws SQLException {
    Payment.createTables(db);
    Payment.createTables(lwt);
  }

  @ParameterizedTest
  @EnumSource
  void anAppliedCommitSucceeds(Way way) throws Exception {
    Payment payment = new Payment(db, Shape.AUTO_COMMIT);
    payment.assertOutcome(giveUp(db, way, Fault.HOLD_REPLY, payment), "committed");
  }

  @ParameterizedTest
  @EnumSource
  void aCommitThatIsReportedAsFailedNeverApplies(Way way) throws Exception {
    Payment payment = new Payment(db, Shape.AUTO_COMMIT);
    boolean timeout = way == Way.QUERY_TIMEOUT || way == Way.NETWORK_TIMEOUT;
    payment.assertOutcome(
        giveUp(db, way, Fault.HOLD_REQUEST, payment), timeout ? "HYT00" : "57014");
  }

  /** Nothing can fence an LWT, so the driver waits for its reply until the request times out. */
  @ParameterizedTest
  @EnumSource(names = {"QUERY_TIMEOUT", "INTERRUPT", "ABORT"})
  void anAppliedLwtIsNeverReportedAsFailed(Way way) throws Exception {
    Payment payment = new Payment(lwt, Shape.AUTO_COMMIT);

    assertThat(giveUp(lwt, way, Fault.HOLD_REPLY, payment).label()).isEqualTo("08007");
    assertThat(payment.timesApplied()).isOne();
  }

  @Test
  void anInterruptedCommitSucceedsAndKeepsTheInterrupt() throws Exception {
    try (Rig rig = new Rig(db, "")) {
      Interception commit = rig.proxy.next(Steps.COMMIT, Fault.HOLD_REPLY);
      Payment payment = new Payment(db, Shape.READ_THEN_WRITTEN);
      Connection connection = rig.connect();
      Background paying =
          new Background(
              () -> {
                Attempt attempt = payment.run(connection);
                assertThat(Thread.interrupted()).isTrue();
                return attempt;
              });

      commit.await();
      paying.interrupt();

      payment.assertOutcome(paying.result(), "committed");
    }
  }

  @Test
  void closingTheLastConnectionDuringItsCommitLeavesTheOutcomeTrue() throws Exception {
    try (Rig rig = new Rig(db, "")) {
      Interception commit = rig.proxy.next(Steps.COMMIT, Fault.HOLD_REPLY);
      Payment payment = new Payment(db, Shape.ADJUSTED);
      Connection connection = rig.connect();
      Background paying = payment.start(connection);

      commit.await();
      Background closing =
          new Background(
                  () -> {
                    connection.close();
                    return null;
                  })
              .parked();
      commit.release();
      closing.result();

      payment.assertOutcome(paying.result(), "committed");
    }
  }

  /** Runs one statement in auto-commit, gives up on it, and then lets its request arrive. */
  private static Attempt giveUp(CassandraExtension server, Way way, Fault fault, Payment payment)
      throws Exception {
    try (Rig rig =
        new Rig(server, server == lwt ? "requestTimeout=1500ms" : "requestTimeout=60s")) {
      Connection connection = rig.connect();
      // The time limits are for the commit, and not for preparing statements or opening a lane.
      assertThat(new Payment(server, Shape.AUTO_COMMIT).run(connection).label())
          .isEqualTo("committed");
      PreparedStatement statement =
          connection.prepareStatement("UPDATE purse SET n = n + ? WHERE id = ?");
      statement.setLong(1, -1);
      statement.setLong(2, payment.payer());
      statement.setQueryTimeout(way == Way.QUERY_TIMEOUT ? 1 : 0);
      connection.setNetworkTimeout(Runnable::run, way == Way.NETWORK_TIMEOUT ? 1_000 : 0);
      Interception commit = rig.proxy.next(Steps.COMMIT, fault);
      Background paying = new Background(connection, () -> statement.executeUpdate() == 1);

      commit.await();
      switch (way) {
        case CANCEL -> statement.cancel();
        case INTERRUPT -> paying.interrupt();
        case ABORT -> connection.abort(Runnable::run);
        case QUERY_TIMEOUT, NETWORK_TIMEOUT -> {}
      }
      Attempt attempt = paying.result();
      commit.deliver();
      return attempt;
    }
  }
}
