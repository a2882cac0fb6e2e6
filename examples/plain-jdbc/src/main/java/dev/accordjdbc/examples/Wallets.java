package dev.accordjdbc.examples;

import dev.accordjdbc.OptimisticLockException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;

/**
 * Wallets that several agents edit. An agent reads, decides with no transaction open, and saves
 * with a version check. The loser of a race reads again and retries.
 *
 * @param <V> the type of the version column
 */
public final class Wallets<V> {
  private static final int MOST_ATTEMPTS = 100;

  /** A wallet as an agent read it. */
  public record Wallet<V>(String owner, long cents, V version) {}

  private final DataSource pool;
  private final String table;
  private final String versionType;
  private final Class<V> versionClass;
  private final V first;
  private final UnaryOperator<V> next;

  private Wallets(
      DataSource pool,
      String table,
      String versionType,
      Class<V> versionClass,
      V first,
      UnaryOperator<V> next) {
    this.pool = pool;
    this.table = table;
    this.versionType = versionType;
    this.versionClass = versionClass;
    this.first = first;
    this.next = next;
  }

  public static Wallets<Integer> withIntegerVersions(DataSource pool) {
    return new Wallets<>(pool, "wallets", "int", Integer.class, 1, version -> version + 1);
  }

  public static Wallets<Instant> withTimestampVersions(DataSource pool) {
    return new Wallets<>(
        pool, "dated_wallets", "timestamp", Instant.class, Instant.EPOCH, Wallets::after);
  }

  /** Cassandra keeps milliseconds, and the version must change even if the clock has not. */
  private static Instant after(Instant version) {
    return Instant.ofEpochMilli(Math.max(System.currentTimeMillis(), version.toEpochMilli() + 1));
  }

  public void createTable() throws SQLException {
    Jdbc.update(
        pool,
        "CREATE TABLE "
            + table
            + " (owner text PRIMARY KEY, cents bigint, version "
            + versionType
            + ")");
  }

  public void open(String owner, long cents) throws SQLException {
    Jdbc.update(pool, "INSERT INTO " + table + " VALUES (?, ?, ?)", owner, cents, first);
  }

  public Wallet<V> read(String owner) throws SQLException {
    String sql = "SELECT cents, version FROM " + table + " WHERE owner = ?";
    return Jdbc.one(
        pool,
        sql,
        row -> new Wallet<>(owner, row.getLong(1), row.getObject(2, versionClass)),
        owner);
  }

  /**
   * Stores a balance worked out from what was read.
   *
   * @throws OptimisticLockException if another agent has saved since
   */
  public void save(Wallet<V> read, long cents) throws SQLException {
    String sql = "UPDATE " + table + " SET cents = ?, version = ? WHERE owner = ? AND version = ?";
    Jdbc.update(pool, sql, cents, next.apply(read.version()), read.owner(), read.version());
  }

  /** Applies a decision to the balance, deciding afresh each time that another agent was faster. */
  public void edit(String owner, LongUnaryOperator decide) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      Wallet<V> wallet = read(owner);
      try {
        save(wallet, decide.applyAsLong(wallet.cents()));
        return;
      } catch (OptimisticLockException e) {
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
      }
    }
  }
}
