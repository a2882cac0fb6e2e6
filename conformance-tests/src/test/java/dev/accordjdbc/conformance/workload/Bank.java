package dev.accordjdbc.conformance.workload;

import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * Transfers between the accounts of a branch, with rollbacks and audits of its total mixed in.
 *
 * <p>Each transfer also writes a ledger row, which tells afterwards whether it applied. That write
 * is blind, so nothing but the driver stops a transfer from applying twice.
 */
public final class Bank implements Workload {
  private static final int ACCOUNTS_PER_BRANCH = 5;
  private static final long OPENING_BALANCE = 100;
  private static final long FIRST_TRANSFER = 1_000_000;

  private record Transfer(long id, long branch, long from, long to, long amount) {}

  private final Backend backend;
  private final String table;
  private final int branches;
  private final AtomicLong nextTransfer = new AtomicLong(FIRST_TRANSFER);
  private final Map<Transfer, Attempt> transfers = new ConcurrentHashMap<>();
  private final Set<Long> partitions = ConcurrentHashMap.newKeySet();
  private final Queue<String> failedAudits = new ConcurrentLinkedQueue<>();

  /** Creates the table and opens the accounts. */
  public Bank(Backend backend, Connection connection, String name, int branches)
      throws SQLException {
    this.backend = backend;
    this.table = connection.getSchema() + "." + name;
    this.branches = branches;
    // The ledger is in the same table, because LWT commits only one.
    execute(
        connection,
        "CREATE TABLE " + table + " (p BIGINT, id BIGINT, balance BIGINT, PRIMARY KEY (p, id))");
    for (long account = 0; account < (long) branches * ACCOUNTS_PER_BRANCH; account++) {
      partitions.add(partition(account));
      update(
          connection,
          "INSERT INTO " + table + " (p, id, balance) VALUES (?, ?, ?)",
          partition(account),
          account,
          OPENING_BALANCE);
    }
  }

  @Override
  public Attempt step(Connection connection, Random random, int worker) throws SQLException {
    connection.setAutoCommit(false);
    long branch = random.nextInt(branches);
    if (random.nextInt(10) == 0) {
      return audit(connection, branch);
    }
    long first = branch * ACCOUNTS_PER_BRANCH;
    int from = random.nextInt(ACCOUNTS_PER_BRANCH);
    int to = (from + random.nextInt(1, ACCOUNTS_PER_BRANCH)) % ACCOUNTS_PER_BRANCH;
    Transfer transfer =
        new Transfer(
            nextTransfer.getAndIncrement(),
            branch,
            first + from,
            first + to,
            random.nextInt(1, 30));
    long ledger = backend.partition(branch, FIRST_TRANSFER + worker);
    partitions.add(ledger);
    boolean readFirst = random.nextBoolean();
    boolean commit = random.nextInt(20) != 0;

    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    Attempt attempt =
        Attempt.of(
            connection,
            () -> {
              if (!(readFirst
                  ? readThenWrite(connection, transfer)
                  : adjust(connection, transfer))) {
                return false;
              }
              update(
                  connection,
                  "UPSERT INTO " + table + " (p, id, balance) VALUES (?, ?, ?)",
                  ledger,
                  transfer.id,
                  transfer.amount);
              return commit;
            });
    transfers.put(transfer, attempt);
    return attempt;
  }

  private boolean readThenWrite(Connection connection, Transfer transfer) throws SQLException {
    long from = balance(connection, transfer.from);
    long to = balance(connection, transfer.to);
    if (from < transfer.amount) {
      return false;
    }
    String sql = "UPDATE " + table + " SET balance = ? WHERE p = ? AND id = ?";
    update(connection, sql, from - transfer.amount, partition(transfer.from), transfer.from);
    update(connection, sql, to + transfer.amount, partition(transfer.to), transfer.to);
    return true;
  }

  private boolean adjust(Connection connection, Transfer transfer) throws SQLException {
    String debit =
        "UPDATE " + table + " SET balance = balance - ? WHERE p = ? AND id = ? AND balance >= ?";
    String credit = "UPDATE " + table + " SET balance = balance + ? WHERE p = ? AND id = ?";
    long amount = transfer.amount;
    return update(connection, debit, amount, partition(transfer.from), transfer.from, amount) == 1
        && update(connection, credit, amount, partition(transfer.to), transfer.to) == 1;
  }

  private Attempt audit(Connection connection, long branch) throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    LongAdder total = new LongAdder();
    Attempt attempt =
        Attempt.of(
            connection,
            () -> {
              for (int i = 0; i < ACCOUNTS_PER_BRANCH; i++) {
                total.add(balance(connection, branch * ACCOUNTS_PER_BRANCH + i));
              }
              return true;
            });
    if (attempt.outcome() == Attempt.Outcome.COMMITTED
        && total.sum() != ACCOUNTS_PER_BRANCH * OPENING_BALANCE) {
      failedAudits.add("An audit of branch " + branch + " committed with a total of " + total);
    }
    return attempt;
  }

  private long balance(Connection connection, long account) throws SQLException {
    String sql = "SELECT balance FROM " + table + " WHERE p = ? AND id = ?";
    return (Long) value(connection, sql, partition(account), account);
  }

  private long partition(long account) {
    return backend.partition(account / ACCOUNTS_PER_BRANCH, account);
  }

  @Override
  public List<String> violations(CqlSession cql) {
    Map<Long, Long> stored = new HashMap<>();
    for (long partition : partitions) {
      for (Row row : Backend.settledRows(cql, table, partition)) {
        stored.put(row.getLong("id"), row.getLong("balance"));
      }
    }
    List<String> violations = new ArrayList<>(failedAudits);
    long[] expected = new long[branches * ACCOUNTS_PER_BRANCH];
    Arrays.fill(expected, OPENING_BALANCE);
    transfers.forEach(
        (transfer, attempt) -> {
          boolean applied = stored.containsKey(transfer.id);
          if (attempt.outcome() == (applied ? Attempt.Outcome.FAILED : Attempt.Outcome.COMMITTED)) {
            violations.add(transfer + (applied ? " applied" : " was lost") + " after " + attempt);
          }
          if (applied) {
            expected[(int) transfer.from] -= transfer.amount;
            expected[(int) transfer.to] += transfer.amount;
          }
        });
    for (int account = 0; account < expected.length; account++) {
      Long balance = stored.get((long) account);
      if (balance == null || balance != expected[account] || balance < 0) {
        violations.add(
            "Account %d holds %d and its ledger says %d"
                .formatted(account, balance, expected[account]));
      }
    }
    return violations;
  }
}
