package dev.accordjdbc.examples;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.AccordDataSource;
import dev.accordjdbc.AccordListener;
import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.testkit.CassandraServer;
import dev.accordjdbc.testkit.CassandraVersion;
import dev.accordjdbc.testkit.TestKeyspace;
import java.io.PrintStream;
import java.sql.SQLException;

/** Starts Cassandra, runs a transfer and a race for a wallet, and prints each commit's CQL. */
public final class Demo implements AccordListener {
  private final PrintStream out;
  private volatile boolean showCommits;

  Demo(PrintStream out) {
    this.out = out;
  }

  public static void main(String[] args) throws SQLException {
    System.out.println("Starting Cassandra with Accord. The first run downloads it.");
    try (TestKeyspace keyspace =
        CassandraServer.shared(CassandraVersion.V6_0).createKeyspace("demo")) {
      new Demo(System.out).run(keyspace.url());
    }
  }

  void run(String url) throws SQLException {
    AccordDataSource source = new AccordDataSource();
    source.setUrl(url);
    source.setEventListener(this);
    HikariConfig config = new HikariConfig();
    config.setDataSource(source);
    try (HikariDataSource pool = new HikariDataSource(config)) {
      Bank bank = new Bank(pool);
      bank.createTable();
      bank.open("alice", 100);
      bank.open("bob", 0);
      Wallets<Integer> wallets = Wallets.withIntegerVersions(pool);
      wallets.createTable();
      wallets.open("carol", 50);
      showCommits = true;
      transfer(bank);
      race(wallets);
    }
  }

  private void transfer(Bank bank) throws SQLException {
    for (long cents : new long[] {30, 500}) {
      out.println("\nAlice has " + bank.balance("alice") + " and sends Bob " + cents + ".");
      out.println(
          bank.transfer("alice", "bob", cents) ? "Committed." : "Too little money: rolled back.");
    }
    out.println(
        "Alice has " + bank.balance("alice") + ", and Bob has " + bank.balance("bob") + ".");
  }

  private void race(Wallets<Integer> wallets) throws SQLException {
    Wallets.Wallet<Integer> first = wallets.read("carol");
    Wallets.Wallet<Integer> second = wallets.read("carol");
    out.println(
        "\nTwo agents read Carol's wallet: "
            + first.cents()
            + " at version "
            + first.version()
            + ".");
    out.println("The first adds 10.");
    wallets.save(first, first.cents() + 10);
    out.println("The second takes 20.");
    try {
      wallets.save(second, second.cents() - 20);
    } catch (OptimisticLockException e) {
      out.println("OptimisticLockException: " + e.getMessage());
      out.println("It reads again and retries.");
      wallets.edit("carol", cents -> cents - 20);
    }
    Wallets.Wallet<Integer> last = wallets.read("carol");
    out.println("Carol has " + last.cents() + " at version " + last.version() + ".");
  }

  @Override
  public void onCommit(Commit commit) {
    if (showCommits) {
      out.println();
      out.println(commit.cql().replaceAll("(^BEGIN TRANSACTION|;|THEN) +", "$1\n").indent(4));
    }
  }
}
