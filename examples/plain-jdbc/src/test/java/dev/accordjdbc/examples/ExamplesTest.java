package dev.accordjdbc.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.testkit.CassandraExtension;
import dev.accordjdbc.testkit.TestKeyspace;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExamplesTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final int THREADS = 8;
  private static HikariDataSource pool;

  @BeforeAll
  static void openPool() {
    pool = new HikariDataSource();
    pool.setJdbcUrl(db.url());
  }

  @AfterAll
  static void closePool() {
    pool.close();
  }

  /** How many of the racing threads the work returned true for. */
  private static int winners(Callable<Boolean> work) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      int winners = 0;
      for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(THREADS, work))) {
        winners += result.get() ? 1 : 0;
      }
      return winners;
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void oneClaimGetsAName() throws Exception {
    Usernames names = new Usernames(pool);
    names.createTable();
    assertThat(winners(() -> names.claim("ada", "ada@example.org"))).isEqualTo(1);
  }

  @Test
  void transfersNeverOverdraw() throws Exception {
    Bank bank = new Bank(pool);
    bank.createTable();
    bank.open("a", 100);
    bank.open("b", 0);
    assertThat(bank.transfer("a", "nobody", 10)).isFalse();
    assertThat(winners(() -> bank.transfer("a", "b", 30))).isEqualTo(3);
    assertThat(List.of(bank.balance("a"), bank.balance("b"))).containsExactly(10L, 90L);
  }

  @Test
  void aStaleEditFailsAfterASaveOrAnOverwrite() throws SQLException {
    Documents documents = new Documents(pool);
    documents.createTable();
    UUID id = documents.create("draft");
    Documents.Document first = documents.load(id);
    documents.save(first, "edited");
    assertThatThrownBy(() -> documents.save(first, "lost"))
        .isInstanceOf(OptimisticLockException.class);

    Documents.Document second = documents.load(id);
    documents.overwrite(id, "forced");
    assertThatThrownBy(() -> documents.save(second, "lost"))
        .isInstanceOf(OptimisticLockException.class);
    assertThat(documents.load(id)).isEqualTo(new Documents.Document(id, "forced", 3));
  }

  @Test
  void everyOrderHasItsStock() throws Exception {
    Store store = new Store(pool);
    store.createTables();
    store.addProduct("lamp", 7);
    UUID order = UUID.randomUUID();
    assertThat(store.purchase(order, "lamp", 2)).isTrue();
    assertThatThrownBy(() -> store.purchase(order, "lamp", 2))
        .isInstanceOf(SQLIntegrityConstraintViolationException.class);

    assertThat(winners(() -> store.purchase(UUID.randomUUID(), "lamp", 2))).isEqualTo(2);
    String sql = "SELECT (SELECT sum(units) FROM orders), units FROM stock";
    List<Integer> soldAndLeft = Jdbc.one(pool, sql, row -> List.of(row.getInt(1), row.getInt(2)));
    assertThat(soldAndLeft).containsExactly(6, 1);
  }

  @Test
  void agentsLoseNoEditWithIntegerVersions() throws Exception {
    race(Wallets.withIntegerVersions(pool));
  }

  @Test
  void agentsLoseNoEditWithTimestampVersions() throws Exception {
    race(Wallets.withTimestampVersions(pool));
  }

  private static <V> void race(Wallets<V> wallets) throws Exception {
    wallets.createTable();
    wallets.open("w", 0);
    Wallets.Wallet<V> stale = wallets.read("w");
    winners(
        () -> {
          wallets.edit("w", cents -> cents + 1);
          return true;
        });
    assertThatThrownBy(() -> wallets.save(stale, 0)).isInstanceOf(OptimisticLockException.class);
    assertThat(wallets.read("w").cents()).isEqualTo(THREADS);
  }

  @Test
  void theDemoPrintsItsCommits() throws SQLException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (TestKeyspace keyspace = db.server().createKeyspace("demo")) {
      new Demo(new PrintStream(output, true, UTF_8)).run(keyspace.url());
    }
    assertThat(output.toString(UTF_8))
        .containsSubsequence(
            "BEGIN TRANSACTION",
            "Committed.",
            "rolled back",
            "Alice has 70, and Bob has 30.",
            "OptimisticLockException",
            "BEGIN TRANSACTION",
            "Carol has 40 at version 3.");
  }

  @Test
  void theQuickStartRunsTwice() throws SQLException {
    QuickStart.main(new String[] {db.server().url()});
    QuickStart.main(new String[] {db.server().url()});
    int balance =
        Jdbc.one(
            pool,
            "SELECT balance FROM quick_start.accounts WHERE owner = 'bob'",
            row -> row.getInt(1));
    assertThat(balance).isEqualTo(30);
  }
}
