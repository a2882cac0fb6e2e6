package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;

/** Refuses the writes that the server would acknowledge and lose, or report failed and apply. */
public final class Traps {
  private Traps() {}

  /** Throws unless a block or an LWT may write this table. */
  public static void checkTransactional(Table table) {
    checkSettled(table);
    if (table.storage().isAccord() && table.storage().defaultTtl() > 0) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " is an Accord table with a default_time_to_live, and Cassandra loses what a"
              + " transaction writes to one. Set default_time_to_live = 0, or write with a"
              + " single-row UPSERT in auto-commit.");
    }
  }

  /** Throws while the table is moving to or from Accord. */
  static void checkSettled(Table table) {
    if (table.storage().migrating()) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " is changing its transactional_mode, and until the migration ends Cassandra can"
              + " apply a transaction that it reports as failed. Finish it with \"nodetool"
              + " consensus_admin finish-migration\", then try again.");
    }
  }
}
