package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;

/** The balances that a bank must hold, given the transfers that were acknowledged. */
final class Ledger {
  static final long OPENING_BALANCE = 1_000_000_000;

  /** One try at a transfer. */
  interface Attempt {
    /** Returns false if it met a conflict and wrote nothing. */
    boolean apply(int from, int to, long amount) throws Exception;
  }

  private final AtomicLongArray changes;

  /** Accounts of transfers that threw, and so may or may not have applied. */
  private final Set<Integer> doubtful = ConcurrentHashMap.newKeySet();

  Ledger(int accounts) {
    changes = new AtomicLongArray(accounts);
  }

  int accounts() {
    return changes.length();
  }

  /** A random transfer, tried until it applies. */
  Contender.Operation transfers(Attempt attempt) {
    return worker -> {
      ThreadLocalRandom random = ThreadLocalRandom.current();
      int from = random.nextInt(accounts());
      int to = (from + random.nextInt(1, accounts())) % accounts();
      long amount = random.nextLong(1, 100);
      try {
        boolean applied;
        do {
          applied = attempt.apply(from, to, amount);
        } while (!applied);
      } catch (Exception e) {
        doubtful.addAll(List.of(from, to));
        throw e;
      }
      changes.addAndGet(from, -amount);
      changes.addAndGet(to, amount);
      return 1;
    };
  }

  void check(Map<Integer, Long> balances) {
    Trial.expect(accounts(), balances.size(), "The number of accounts");
    Trial.expect(
        accounts() * OPENING_BALANCE,
        balances.values().stream().mapToLong(Long::longValue).sum(),
        "The total");
    balances.forEach(
        (account, balance) -> {
          if (!doubtful.contains(account)) {
            Trial.expect(
                OPENING_BALANCE + changes.get(account),
                balance,
                "The balance of account " + account);
          }
        });
  }
}
