package dev.accordjdbc.internal.liquibase;

import dev.accordjdbc.internal.adapter.Causes;
import liquibase.database.Database;
import liquibase.exception.LockException;
import liquibase.lockservice.StandardLockService;

/** Liquibase's lock row, where losing the race at commit means waiting like any other loser. */
public final class AccordLockService extends StandardLockService {
  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public boolean supports(Database database) {
    return database instanceof AccordDatabase;
  }

  @Override
  public boolean acquireLock() throws LockException {
    try {
      return super.acquireLock();
    } catch (LockException e) {
      if (Causes.isConflict(e)) {
        return false;
      }
      throw e;
    }
  }
}
