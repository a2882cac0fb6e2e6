package dev.accordjdbc.conformance.faults;

import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.faults.Payment.Shape;
import dev.accordjdbc.conformance.workload.Backend;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A read that shares a request is as fresh as one that has its own. */
class MergedReadsTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  /** More than can have a request each. */
  private static final int READERS = 80;

  @ParameterizedTest
  @EnumSource
  void aReadNeverJoinsARequestFromBeforeAnAcknowledgedCommit(Backend backend) throws Exception {
    CassandraExtension db = backend == Backend.ACCORD ? accord : lwt;
    Payment.createTables(db);
    Payment payment = new Payment(db, Shape.AUTO_COMMIT);
    try (Rig rig = new Rig(db, "requestTimeout=1200s");
        Connection payer = db.connect()) {
      // With its statement prepared, a thread that waits is waiting for the row.
      read(rig.connect(), payment, Set.of(0L)).result();
      Queue<Interception> held = new ConcurrentLinkedQueue<>();
      rig.proxy.always(
          cql ->
              Optional.of(new Interception(Fault.HOLD_REPLY))
                  .filter(interception -> Steps.READ.test(cql) && held.add(interception)));
      List<Background> readers = new ArrayList<>();
      for (int i = 0; i < READERS; i++) {
        readers.add(read(rig.connect(), payment, Set.of(0L, -1L)));
      }
      Waits.until("a read to be sent", () -> !held.isEmpty());
      held.forEach(Interception::await);

      payment.assertOutcome(payment.run(payer), "committed");
      for (int i = 0; i < READERS; i++) {
        readers.add(read(rig.connect(), payment, Set.of(-1L)));
      }
      rig.proxy.heal();
      held.forEach(Interception::release);

      assertThat(readers).map(Background::result).allMatch(attempt -> attempt.error() == null);
      assertThat(rig.proxy.count(Steps.READ)).as("requests").isLessThan(READERS);
    }
  }

  private static Background read(Connection connection, Payment payment, Set<Object> expected) {
    return new Background(
            connection,
            () -> {
              assertThat(value(connection, "SELECT n FROM purse WHERE id = ?", payment.payer()))
                  .isIn(expected);
              return true;
            })
        .parked();
  }
}
