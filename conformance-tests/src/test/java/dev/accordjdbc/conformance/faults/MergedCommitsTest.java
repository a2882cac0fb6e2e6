package dev.accordjdbc.conformance.faults;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.faults.Fault.Symptom;
import dev.accordjdbc.conformance.faults.Payment.Shape;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits that share a block each get their own true outcome. One's fault is never another's. */
class MergedCommitsTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final int BYSTANDERS = 3;

  private Rig rig;
  private Interception laneHolder;
  private final Map<Payment, Background> bystanders = new LinkedHashMap<>();

  @BeforeAll
  static void createTables() throws SQLException {
    Payment.createTables(db);
    db.cql()
        .execute(
            "CREATE TABLE "
                + db.keyspace()
                + ".picky (id bigint PRIMARY KEY, n int CHECK n > 0)"
                + " WITH transactional_mode = 'full'");
  }

  /** Keeps the only lane busy, with some commits queued behind it. */
  @BeforeEach
  void fillTheQueue() throws Exception {
    rig = new Rig(db, "commitLanes=1&requestTimeout=1200s");
    laneHolder = rig.proxy.next(Steps.COMMIT, Fault.HOLD_REPLY);
    Payment first = new Payment(db, Shape.ADJUSTED);
    bystanders.put(first, first.start(rig.connect()));
    laneHolder.await();
    for (int i = 0; i < BYSTANDERS; i++) {
      queueBystander(i == 0 ? Shape.READ_THEN_WRITTEN : Shape.ADJUSTED);
    }
  }

  @AfterEach
  void everyBystanderCommittedOnce() throws Exception {
    try {
      bystanders.forEach((payment, paying) -> payment.assertOutcome(paying.result(), "committed"));
    } finally {
      rig.close();
    }
  }

  static Stream<Fault> promptFaults() {
    return Fault.all().stream().filter(fault -> fault.symptom() != Symptom.SILENCE);
  }

  @Test
  void waitingCommitsShareOneRequest() {
    laneHolder.release();
    awaitBystanders();

    assertThat(rig.proxy.count(Steps.COMMIT)).isEqualTo(2);
    assertThat(rig.events.mergedCommits()).isEqualTo(BYSTANDERS);
  }

  @ParameterizedTest
  @MethodSource("promptFaults")
  void aLostSharedBlockAppliesEachOnce(Fault fault) {
    Interception shared = sendShared(fault, BYSTANDERS);

    awaitBystanders();
    shared.deliver();
  }

  @Test
  void additionsFromBeforeAndAfterASchemaChangeBothApply() throws SQLException {
    try (Connection admin = db.connect()) {
      execute(
          admin,
          "CREATE TABLE altered (id INT PRIMARY KEY, n INT)",
          "INSERT INTO altered VALUES (1, 100)");
      Connection early = rig.connect();
      Connection late = rig.connect();
      Background before = addInBackground(early, 10);
      execute(late, "ALTER TABLE altered ADD note TEXT");
      Background after = addInBackground(late, 20);

      laneHolder.release();

      assertThat(List.of(before.result().label(), after.result().label()))
          .containsOnly("committed");
      assertThat(value(admin, "SELECT n FROM altered WHERE id = 1")).isEqualTo(130);
    }
  }

  private static Background addInBackground(Connection connection, int amount) throws SQLException {
    connection.setAutoCommit(false);
    update(connection, "UPDATE altered SET n = n + ? WHERE id = 1", amount);
    return Background.commit(connection).parked();
  }

  @Test
  void aMemberThatConflictsFailsAlone() throws SQLException {
    Payment payment = new Payment(db, Shape.READ_THEN_WRITTEN);
    Background paying = queue(payment, rig.connect());
    payment.disturb();

    sendShared(Fault.HOLD_REPLY, BYSTANDERS + 1).release();

    payment.assertOutcome(paying.result(), "40001");
  }

  @Test
  void aMemberThatConflictsInALostBlockFailsAlone() throws SQLException {
    Payment payment = new Payment(db, Shape.READ_THEN_WRITTEN);
    Background paying = queue(payment, rig.connect());
    payment.disturb();

    sendShared(new Fault(Fault.Delivery.AT_ONCE, Symptom.TIMEOUT_ERROR), BYSTANDERS + 1);

    payment.assertOutcome(paying.result(), "40001");
  }

  @Test
  void aCommitThatLostToOneOfThisClientSpoilsNoBlock() throws SQLException {
    Payment contested = new Payment(db, Shape.READ_THEN_WRITTEN);
    Connection loser = rig.connect();
    contested.write(loser);
    bystanders.put(contested, queue(contested, rig.connect()));
    laneHolder = sendShared(Fault.HOLD_REPLY, BYSTANDERS + 1);
    queueBystander(Shape.READ_THEN_WRITTEN);
    Background losing = Background.commit(loser).parked();
    queueBystander(Shape.ADJUSTED);

    sendShared(Fault.HOLD_REPLY, 2).release();

    assertThat(losing.result().label()).isEqualTo("40001");
    awaitBystanders();
    assertThat(rig.proxy.count(Steps.COMMIT)).isEqualTo(4);
  }

  @Test
  void aMemberThatIsCancelledInTheQueueIsNeverSent() throws SQLException {
    Payment payment = new Payment(db, Shape.ADJUSTED);
    Background paying = queue(payment, rig.connect());

    paying.interrupt();
    Attempt attempt = paying.result();
    sendShared(Fault.HOLD_REPLY, BYSTANDERS).release();

    payment.assertOutcome(attempt, "57014");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMemberThatIsCancelledInFlightIsToldTheTruth(boolean applied) throws SQLException {
    Payment payment = new Payment(db, Shape.ADJUSTED);
    Background paying = queue(payment, rig.connect());
    Interception shared =
        sendShared(applied ? Fault.HOLD_REPLY : Fault.HOLD_REQUEST, BYSTANDERS + 1);

    paying.interrupt();
    Attempt attempt = paying.result();
    shared.deliver();

    payment.assertOutcome(attempt, applied ? "committed" : "57014");
  }

  @Test
  void aMemberThatTimesOutInFlightFailsAlone() throws SQLException {
    Payment payment = new Payment(db, Shape.ADJUSTED);
    Connection connection = rig.connect();
    payment.write(connection);
    connection.setNetworkTimeout(Runnable::run, 2_000);
    Background paying = Background.commit(connection).parked();
    Interception shared = sendShared(Fault.HOLD_REQUEST, BYSTANDERS + 1);

    Attempt attempt = paying.result();
    shared.deliver();

    payment.assertOutcome(attempt, "HYT00");
  }

  @Test
  void aMemberThatTheServerRejectsFailsAlone() throws SQLException {
    Connection connection = rig.connect();
    Payment payment = new Payment(db, Shape.ADJUSTED);
    payment.write(connection);
    update(connection, "INSERT INTO picky (id, n) VALUES (-1, 0)");
    Background paying = Background.commit(connection).parked();

    sendShared(Fault.HOLD_REPLY, BYSTANDERS + 1).release();

    payment.assertOutcome(paying.result(), "23514");
  }

  @Test
  void aMemberWhoseColumnIsDroppedFailsAlone() throws SQLException {
    Connection connection = rig.connect();
    execute(connection, "CREATE TABLE doomed (id BIGINT PRIMARY KEY, gone INT)");
    Payment payment = new Payment(db, Shape.ADJUSTED);
    payment.write(connection);
    update(connection, "INSERT INTO doomed (id, gone) VALUES (-1, 1)");
    Background paying = Background.commit(connection).parked();
    db.cql().execute("ALTER TABLE " + db.keyspace() + ".doomed DROP gone");

    sendShared(Fault.HOLD_REPLY, BYSTANDERS + 1).release();

    payment.assertOutcome(paying.result(), "40001");
  }

  private void queueBystander(Shape shape) throws SQLException {
    Payment payment = new Payment(db, shape);
    bystanders.put(payment, queue(payment, rig.connect()));
  }

  private static Background queue(Payment payment, Connection connection) throws SQLException {
    payment.write(connection);
    return Background.commit(connection).parked();
  }

  /** Frees the lane, and gives the fault to the next block, which must carry so many payments. */
  private Interception sendShared(Fault fault, int members) {
    Interception shared = rig.proxy.next(Steps.COMMIT, fault);
    laneHolder.release();
    assertThat(Pattern.compile("UPDATE \\S*purse").matcher(shared.await()).results())
        .hasSize(2 * members);
    return shared;
  }

  private void awaitBystanders() {
    bystanders.values().forEach(Background::result);
  }
}
