package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.options.Option;

/** The isolation levels: which reads a commit checks, and which it refuses for being unable to. */
final class ReadRules {
  private ReadRules() {}

  static Reliance admit(Transaction transaction, TableRead read, Observer.Reach reach) {
    Table table = read.table();
    if (read.purpose() == TableRead.Purpose.CONSTRAINT) {
      return Reliance.ALWAYS;
    }
    if (reach == Observer.Reach.SCAN) {
      if (transaction.isolation == Isolation.SERIALIZABLE) {
        throw Failure.NOT_SUPPORTED.because(
            "The statement would scan "
                + table
                + ", and at SERIALIZABLE a scan is refused because no commit can"
                + " check one. Name the partition key "
                + table.partitionKey().stream().map(Column::name).toList()
                + " in the WHERE clause, or use REPEATABLE_READ.");
      }
      transaction.scanned = true;
    }
    if (transaction.forPieces) {
      return Reliance.IF_WRITTEN;
    }
    boolean accord = table.storage().isAccord();
    if (transaction.checksEveryRead()) {
      if (!accord && reach != Observer.Reach.POINT) {
        throw Failure.NOT_SUPPORTED.because(
            table
                + " is not an Accord table, so a commit can check only rows of it that are read by their whole"
                + " primary key, and "
                + transaction.isolation
                + " refuses other reads. On Cassandra 6 the table can be given transactional_mode = 'full'. "
                + Isolation.HOW_TO_LOWER);
      }
      return Reliance.ALWAYS;
    }
    boolean checkable = reach == Observer.Reach.POINT || (reach == Observer.Reach.RANGE && accord);
    return checkable && transaction.database.settings().get(Option.VALIDATE_READS)
        ? Reliance.IF_ABLE
        : Reliance.IF_WRITTEN;
  }

  /** Refuses a write whose commit would have more reads to check than it can. */
  static void admitWrite(Transaction transaction, Table table) {
    int most = transaction.database.settings().get(Option.MAX_TRANSACTION_ROWS);
    if (transaction.forgotKeyedReads
        || (table.storage().isAccord() && transaction.memory.checkedRows() > most)) {
      throw Failure.LIMIT.because(
          "The transaction has read more rows by key than one commit can check (maxTransactionRows is "
              + most
              + "). Commit before writing, or set validateReads=false to check only the rows that are written. A large"
              + " statement in auto-commit can run in pieces under bulk=nonAtomic.");
    }
  }

  static DbException tooMuchToRemember() {
    return Failure.LIMIT.because(
        "The transaction has read more than it may remember (maxRememberedRows), and this statement needs its rows"
            + " checked. Commit more often, or raise the limit.");
  }
}
