package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;

/** The refusal of work that no single commit can cover. */
public final class NotAtomic extends DbException {
  private static final long serialVersionUID = 1L;

  NotAtomic(String message) {
    super(Failure.NOT_SUPPORTED, message, null);
  }
}
