package dev.accordjdbc.internal.spring;

import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.internal.adapter.Causes;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.support.JdbcAccessor;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.jdbc.support.SQLExceptionTranslator;

/**
 * Reports a stale version as {@link OptimisticLockingFailureException}, which is what Spring Data
 * JDBC applications catch. Every other error goes to the translator that the bean already has.
 */
final class StaleVersionTranslation implements BeanPostProcessor {
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof JdbcAccessor template) {
      template.setExceptionTranslator(before(template.getExceptionTranslator()));
    } else if (bean instanceof JdbcTransactionManager manager) {
      manager.setExceptionTranslator(before(manager.getExceptionTranslator()));
    }
    return bean;
  }

  private static SQLExceptionTranslator before(SQLExceptionTranslator standard) {
    return (task, sql, error) ->
        Causes.find(error, OptimisticLockException.class) == null
            ? standard.translate(task, sql, error)
            : new OptimisticLockingFailureException(error.getMessage(), error);
  }
}
