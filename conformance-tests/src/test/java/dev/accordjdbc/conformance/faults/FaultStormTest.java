package dev.accordjdbc.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.conformance.faults.Fault.Delivery;
import dev.accordjdbc.conformance.faults.Fault.Symptom;
import dev.accordjdbc.conformance.history.ListAppend;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.conformance.workload.Backend;
import dev.accordjdbc.conformance.workload.Bank;
import dev.accordjdbc.conformance.workload.Events;
import dev.accordjdbc.conformance.workload.Load;
import dev.accordjdbc.conformance.workload.Workload;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both workloads, while one commit or fence in ten is lost and old ones arrive at any time. */
class FaultStormTest {
  @RegisterExtension static CassandraExtension accord = CassandraExtension.accord();
  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  private static final int TRANSACTIONS = Integer.getInteger("accord.history.transactions", 400);
  private static final int MOST_DELAY_MILLIS = 40;
  private static final List<Delivery> DELIVERIES = List.of(Delivery.values());

  private final Random random = new Random(Long.getLong("accord.seed", 1));
  private final Queue<Future<?>> lateDeliveries = new ConcurrentLinkedQueue<>();

  @ParameterizedTest
  @CsvSource({"ACCORD, bank", "ACCORD, lists", "LWT, bank", "LWT, lists"})
  void everyOutcomeMatchesTheData(Backend backend, String name) throws Exception {
    CassandraExtension db = backend == Backend.ACCORD ? accord : lwt;
    Events events = new Events();
    try (FaultProxy proxy = new FaultProxy(db);
        Connection direct = db.connect()) {
      Workload workload =
          name.equals("bank")
              ? new Bank(backend, direct, name, 6)
              : new ListAppend(backend, direct, name, 6);
      proxy.always(this::sometimesLose);

      List<Attempt> attempts =
          Load.run(workload, proxy.url("commitLanes=1"), events, 12, TRANSACTIONS);
      lateDeliveries.forEach(Waits::result);

      assertThat(workload.violations(db.cql())).isEmpty();
      Map<String, Long> tally = Attempt.tally(attempts);
      assertThat(tally.get("committed")).isGreaterThan(TRANSACTIONS / 5);
      if (backend == Backend.ACCORD) {
        assertThat(tally).doesNotContainKey("08007");
        assertThat(events.mergedCommits()).isPositive();
        assertThat(events.fences()).contains(AccordListener.FenceResult.FENCED);
      } else {
        assertThat(tally).containsKey("08007");
      }
    }
  }

  private Optional<Interception> sometimesLose(String cql) {
    boolean writes = cql.contains("UPDATE") || cql.contains("INSERT");
    if (!writes || random.nextInt(10) != 0) {
      return Optional.empty();
    }
    Delivery delivery = DELIVERIES.get(random.nextInt(DELIVERIES.size()));
    Interception interception = new Interception(new Fault(delivery, Symptom.TIMEOUT_ERROR));
    lateDeliveries.add(
        CompletableFuture.runAsync(
            interception::deliver,
            CompletableFuture.delayedExecutor(
                random.nextInt(MOST_DELAY_MILLIS), TimeUnit.MILLISECONDS)));
    return Optional.of(interception);
  }
}
