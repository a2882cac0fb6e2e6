package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.Transactions;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLongArray;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Many threads move money among few accounts, and the books must balance to the cent. */
class BankTest {
  @RegisterExtension static final CassandraExtension DB = CassandraExtension.accord();

  private static final int THREADS = 16;
  private static final int ACCOUNTS = 20;
  private static final int TRANSFERS = 10_000;
  private static final long OPENING = 1_000;

  @Test
  void everyBalanceEqualsTheLedgerOfAcknowledgedCommits() throws Exception {
    AtomicLongArray ledger = new AtomicLongArray(ACCOUNTS);
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(DB.url());
    config.setMaximumPoolSize(THREADS);
    try (HikariDataSource pool = new HikariDataSource(config);
        Connection admin = DB.connect()) {
      execute(admin, "CREATE TABLE account (id int PRIMARY KEY, balance bigint NOT NULL)");
      for (int id = 0; id < ACCOUNTS; id++) {
        update(admin, "INSERT INTO account VALUES (?, ?)", id, OPENING);
        ledger.set(id, OPENING);
      }
      List<Integer> applied =
          Threads.race(THREADS, thread -> transfer(pool, new Random(thread), ledger));
      assertThat(applied.stream().mapToInt(count -> count).sum()).isGreaterThan(TRANSFERS / 2);
      for (int id = 0; id < ACCOUNTS; id++) {
        assertThat(value(admin, "SELECT balance FROM account WHERE id = ?", id))
            .isEqualTo(ledger.get(id));
        assertThat(ledger.get(id)).isNotNegative();
      }
    }
  }

  private static int transfer(DataSource pool, Random random, AtomicLongArray ledger)
      throws SQLException {
    int applied = 0;
    for (int i = 0; i < TRANSFERS / THREADS; i++) {
      int from = random.nextInt(ACCOUNTS);
      int to = (from + 1 + random.nextInt(ACCOUNTS - 1)) % ACCOUNTS;
      long amount = 1L + random.nextInt(200);
      int style = random.nextInt(10);
      boolean moved =
          Transactions.on(pool)
              .maxAttempts(1_000)
              .call(
                  connection -> {
                    boolean done =
                        style < 4
                            ? byValue(connection, from, to, amount)
                            : byGuard(connection, from, to, amount);
                    if (style == 0 || style == 9) {
                      connection.rollback();
                      return false;
                    }
                    return done;
                  });
      if (moved) {
        ledger.addAndGet(from, -amount);
        ledger.addAndGet(to, amount);
        applied++;
      }
    }
    return applied;
  }

  private static boolean byValue(Connection connection, int from, int to, long amount)
      throws SQLException {
    String read = "SELECT balance FROM account WHERE id = ?";
    String write = "UPDATE account SET balance = ? WHERE id = ?";
    long source = (Long) value(connection, read, from);
    long target = (Long) value(connection, read, to);
    return source >= amount
        && update(connection, write, source - amount, from)
                + update(connection, write, target + amount, to)
            == 2;
  }

  private static boolean byGuard(Connection connection, int from, int to, long amount)
      throws SQLException {
    return update(
                connection,
                "UPDATE account SET balance = balance - ? WHERE id = ? AND balance >= ?",
                amount,
                from,
                amount)
            == 1
        && update(connection, "UPDATE account SET balance = balance + ? WHERE id = ?", amount, to)
            == 1;
  }
}
