package dev.accordjdbc.internal.hibernate;

import org.hibernate.query.spi.DomainQueryExecutionContext;
import org.hibernate.query.sqm.internal.DomainParameterXref;
import org.hibernate.query.sqm.mutation.spi.MultiTableHandlerBuildResult;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableInsertStrategy;
import org.hibernate.query.sqm.tree.insert.SqmInsertStatement;

/** Stands in for Hibernate's own strategy, which would create a staging table at every boot. */
final class RefusedInsertStrategy implements SqmMultiTableInsertStrategy {
  private final String entity;

  RefusedInsertStrategy(String entity) {
    this.entity = entity;
  }

  @Override
  public MultiTableHandlerBuildResult buildHandler(
      SqmInsertStatement<?> insert,
      DomainParameterXref parameters,
      DomainQueryExecutionContext context) {
    throw refusal();
  }

  @Override
  @SuppressWarnings("removal") // It is the method that Hibernate 6.6 calls.
  public int executeInsert(
      SqmInsertStatement<?> insert,
      DomainParameterXref parameters,
      DomainQueryExecutionContext context) {
    throw refusal();
  }

  private UnsupportedOperationException refusal() {
    return new UnsupportedOperationException(
        "An HQL insert into "
            + entity
            + " needs a temporary table, which Cassandra does not have,"
            + " because the entity spans tables or takes its ids from a pool. Use persist() instead.");
  }
}
