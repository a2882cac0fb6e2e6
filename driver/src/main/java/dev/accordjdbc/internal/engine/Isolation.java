package dev.accordjdbc.internal.engine;

/** How much of what a transaction read its commit checks. */
public enum Isolation {
  READ_COMMITTED,
  REPEATABLE_READ,
  SERIALIZABLE;

  /** For messages. It names sqlline, which chooses a higher level without being asked. */
  public static final String HOW_TO_LOWER =
      "To read without the check use READ_COMMITTED: call setTransactionIsolation, or in sqlline enter !isolation TRANSACTION_READ_COMMITTED.";
}
