package dev.accordjdbc.internal.engine;

/** When a commit checks something that was read. */
enum Reliance {
  /** Only if the transaction writes the row. */
  IF_WRITTEN,
  /** If the transaction writes anything, and its commit is able to. */
  IF_ABLE,
  /** Always; what a commit could not check is refused. */
  ALWAYS;

  Reliance orStronger(Reliance other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
