package dev.accordjdbc.internal.engine;

/** How much of what a transaction read its commit checks. */
public enum Isolation {
  READ_COMMITTED,
  REPEATABLE_READ,
  SERIALIZABLE
}
