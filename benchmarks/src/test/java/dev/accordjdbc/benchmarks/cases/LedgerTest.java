package dev.accordjdbc.benchmarks.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A benchmark is only as good as its check of the data. */
class LedgerTest {
  private final Ledger ledger = new Ledger(2);
  private final Map<Integer, Long> bank =
      new HashMap<>(Map.of(0, Ledger.OPENING_BALANCE, 1, Ledger.OPENING_BALANCE));

  private boolean move(int from, int to, long amount) {
    bank.merge(from, -amount, Long::sum);
    bank.merge(to, amount, Long::sum);
    return true;
  }

  @Test
  void acceptsATransferThatAppliedOnceAfterAConflict() throws Exception {
    AtomicInteger attempts = new AtomicInteger();
    ledger
        .transfers((from, to, amount) -> attempts.incrementAndGet() > 1 && move(from, to, amount))
        .run(0);
    assertThat(attempts).hasValue(2);
    ledger.check(bank);
  }

  @Test
  void catchesALostTransfer() throws Exception {
    ledger.transfers((from, to, amount) -> true).run(0);
    assertThatThrownBy(() -> ledger.check(bank)).hasMessageContaining("The balance of account");
  }

  @Test
  void catchesATransferThatAppliedTwice() throws Exception {
    ledger.transfers((from, to, amount) -> move(from, to, 2 * amount)).run(0);
    assertThatThrownBy(() -> ledger.check(bank)).hasMessageContaining("The balance of account");
  }

  @Test
  void catchesHalfATransferEvenWhenItsOutcomeIsUnknown() {
    assertThrows(
        IOException.class,
        () ->
            ledger
                .transfers(
                    (from, to, amount) -> {
                      bank.merge(from, -amount, Long::sum);
                      throw new IOException("lost reply");
                    })
                .run(0));
    assertThatThrownBy(() -> ledger.check(bank)).hasMessageContaining("The total");
  }
}
