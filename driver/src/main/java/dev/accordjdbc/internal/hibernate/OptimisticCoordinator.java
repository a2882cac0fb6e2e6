package dev.accordjdbc.internal.hibernate;

import dev.accordjdbc.Transactions;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.hibernate.TransactionException;
import org.hibernate.exception.spi.SQLExceptionConverter;
import org.hibernate.jdbc.WorkExecutorVisitable;
import org.hibernate.jpa.spi.JpaCompliance;
import org.hibernate.resource.transaction.spi.IsolationDelegate;
import org.hibernate.resource.transaction.spi.SynchronizationRegistry;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.hibernate.resource.transaction.spi.TransactionCoordinatorBuilder;
import org.hibernate.resource.transaction.spi.TransactionObserver;
import org.hibernate.resource.transaction.spi.TransactionStatus;

/**
 * Hibernate's coordinator, for a database where it is the commit that finds conflicts. Hibernate
 * would report each as a bare {@link TransactionException} without asking the dialect.
 */
record OptimisticCoordinator(TransactionCoordinator standard, SQLExceptionConverter errors)
    implements TransactionCoordinator {

  private record ConvertingDriver(TransactionDriver standard, SQLExceptionConverter errors)
      implements TransactionDriver {
    @Override
    public void commit() {
      try {
        standard.commit();
      } catch (TransactionException e) {
        if (e.getCause() instanceof SQLException cause) {
          throw errors.convert(cause, cause.getMessage(), "COMMIT");
        }
        throw e;
      }
    }

    @Override
    public void begin() {
      standard.begin();
    }

    @Override
    public void rollback() {
      standard.rollback();
    }

    @Override
    public TransactionStatus getStatus() {
      return standard.getStatus();
    }

    @Override
    public void markRollbackOnly() {
      standard.markRollbackOnly();
    }
  }

  /** A table generator expects to wait for its row's lock. Here the loser tries again instead. */
  private record RetryingIsolation(IsolationDelegate standard) implements IsolationDelegate {
    @Override
    public <T> T delegateWork(WorkExecutorVisitable<T> work, boolean transacted) {
      if (!transacted) {
        return standard.delegateWork(work, false);
      }
      return standard.delegateWork(
          (executor, connection) -> Transactions.on(connection).call(c -> work.accept(executor, c)),
          false);
    }

    @Override
    public <T> T delegateCallable(Callable<T> callable, boolean transacted) {
      return standard.delegateCallable(callable, transacted);
    }
  }

  @Override
  public TransactionDriver getTransactionDriverControl() {
    return new ConvertingDriver(standard.getTransactionDriverControl(), errors);
  }

  @Override
  public IsolationDelegate createIsolationDelegate() {
    return new RetryingIsolation(standard.createIsolationDelegate());
  }

  @Override
  public TransactionCoordinatorBuilder getTransactionCoordinatorBuilder() {
    return standard.getTransactionCoordinatorBuilder();
  }

  @Override
  public SynchronizationRegistry getLocalSynchronizations() {
    return standard.getLocalSynchronizations();
  }

  @Override
  public JpaCompliance getJpaCompliance() {
    return standard.getJpaCompliance();
  }

  @Override
  public void explicitJoin() {
    standard.explicitJoin();
  }

  @Override
  public boolean isJoined() {
    return standard.isJoined();
  }

  @Override
  public void pulse() {
    standard.pulse();
  }

  @Override
  public boolean isActive() {
    return standard.isActive();
  }

  @Override
  public void addObserver(TransactionObserver observer) {
    standard.addObserver(observer);
  }

  @Override
  public void removeObserver(TransactionObserver observer) {
    standard.removeObserver(observer);
  }

  @Override
  public void setTimeOut(int seconds) {
    standard.setTimeOut(seconds);
  }

  @Override
  public int getTimeOut() {
    return standard.getTimeOut();
  }

  @Override
  public void invalidate() {
    standard.invalidate();
  }
}
