package dev.accordjdbc.benchmarks.cases;

import static java.util.stream.Collectors.toMap;

import dev.accordjdbc.benchmarks.harness.BenchTable;
import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.util.List;

/** Money moves between accounts. All contenders but ScalarDB share one table and one ledger. */
final class Transfers {
  private static final int ACCOUNTS = 20_000;
  private static final int CONTENDED_ACCOUNTS = 400;
  private static final int HOT_ACCOUNTS = 8;

  private final Stage stage;
  private final Ledger ledger;
  private final BenchTable table;

  private Transfers(Stage stage, int accounts) {
    this.stage = stage;
    this.ledger = new Ledger(accounts);
    this.table =
        stage
            .table("accounts", "id int PRIMARY KEY, bal bigint", true)
            .fill("id, bal", accounts, id -> List.of(id, Ledger.OPENING_BALANCE));
  }

  static Trial spread(Stage stage) throws Exception {
    int threads = stage.arguments().threads();
    Transfers bank = new Transfers(stage, stage.arguments().scaled(ACCOUNTS));
    List<Contender> contenders = bank.besideHandWritten(threads, 2);
    if (!stage.arguments().runs(ScalarBank.NAME)) {
      return new Trial(contenders, bank::check);
    }
    ScalarBank scalar = stage.own(new ScalarBank(stage, bank.ledger.accounts()));
    contenders.add(new Contender(ScalarBank.NAME, threads, scalar.transfers()).withTarget(3));
    return new Trial(
        contenders,
        () -> {
          bank.check();
          scalar.check();
        });
  }

  /** So few accounts that many transfers conflict. It has no target. */
  static Trial contended(Stage stage) throws Exception {
    Transfers bank = new Transfers(stage, CONTENDED_ACCOUNTS);
    return new Trial(bank.besideHandWritten(stage.arguments().threads(), 0), bank::check);
  }

  static Trial single(Stage stage) throws Exception {
    Transfers bank = new Transfers(stage, stage.arguments().scaled(ACCOUNTS));
    // On one thread, 1.25 times the latency is 0.8 times the rate.
    return new Trial(bank.besideHandWritten(1, 0.8), bank::check);
  }

  static Trial hot(Stage stage) throws Exception {
    int threads = stage.arguments().threads();
    Transfers bank = new Transfers(stage, HOT_ACCOUNTS);
    CqlBank cql = new CqlBank(stage.handWritten());
    List<Contender> contenders =
        stage.driver(threads, pool -> bank.ledger.transfers(new JdbcBank(pool)::adjust));
    contenders.add(
        new Contender(
                "hand-written read, then guard", threads, bank.ledger.transfers(cql::readThenGuard))
            .withTarget(8));
    contenders.add(
        new Contender("hand-written block with -=", threads, bank.ledger.transfers(cql::adjust))
            .withTarget(1));
    return new Trial(contenders, bank::check);
  }

  static Trial virtual(Stage stage) {
    if (Runtime.version().feature() < 21) {
      throw new UnsupportedOperationException("virtual threads need Java 21");
    }
    Transfers bank = new Transfers(stage, stage.arguments().scaled(ACCOUNTS));
    Contender.Operation transfer =
        bank.ledger.transfers(new JdbcBank(stage.pool(stage.url(""), 1000))::readThenWrite);
    return new Trial(
        List.of(
            new Contender("1,000 virtual threads", 1000, true, 0, transfer),
            new Contender("100 virtual threads", 100, true, 0, transfer),
            new Contender("100 platform threads", 100, transfer)),
        bank::check);
  }

  private List<Contender> besideHandWritten(int threads, double target) throws Exception {
    List<Contender> contenders =
        stage.driver(threads, pool -> ledger.transfers(new JdbcBank(pool)::readThenWrite));
    CqlBank cql = new CqlBank(stage.handWritten());
    contenders.add(
        new Contender("hand-written", threads, ledger.transfers(cql::readThenGuard))
            .withTarget(target));
    return contenders;
  }

  private void check() {
    ledger.check(table.rows("id, bal").collect(toMap(row -> row.getInt(0), row -> row.getLong(1))));
  }
}
