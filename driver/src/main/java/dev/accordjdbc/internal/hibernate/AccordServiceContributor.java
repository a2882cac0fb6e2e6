package dev.accordjdbc.internal.hibernate;

import java.util.Map;
import org.hibernate.boot.registry.StandardServiceInitiator;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.jdbc.spi.PhysicalConnectionHandlingMode;
import org.hibernate.resource.transaction.internal.TransactionCoordinatorBuilderInitiator;
import org.hibernate.resource.transaction.spi.DdlTransactionIsolator;
import org.hibernate.resource.transaction.spi.TransactionCoordinator;
import org.hibernate.resource.transaction.spi.TransactionCoordinatorBuilder;
import org.hibernate.resource.transaction.spi.TransactionCoordinatorOwner;
import org.hibernate.service.spi.ServiceContributor;
import org.hibernate.service.spi.ServiceRegistryImplementor;
import org.hibernate.tool.schema.internal.exec.JdbcContext;

/**
 * Gives sessions on this driver an {@link OptimisticCoordinator}. Services are chosen before the
 * dialect is known, so the choice is made for each session, and other databases keep their own.
 */
public final class AccordServiceContributor implements ServiceContributor {
  @Override
  public void contribute(StandardServiceRegistryBuilder registry) {
    registry.addInitiator(new Initiator());
  }

  private static final class Initiator
      implements StandardServiceInitiator<TransactionCoordinatorBuilder> {
    @Override
    public Class<TransactionCoordinatorBuilder> getServiceInitiated() {
      return TransactionCoordinatorBuilder.class;
    }

    @Override
    public TransactionCoordinatorBuilder initiateService(
        Map<String, Object> settings, ServiceRegistryImplementor registry) {
      TransactionCoordinatorBuilder standard =
          TransactionCoordinatorBuilderInitiator.INSTANCE.initiateService(settings, registry);
      return standard.isJta() ? standard : new CoordinatorBuilder(standard);
    }
  }

  private record CoordinatorBuilder(TransactionCoordinatorBuilder standard)
      implements TransactionCoordinatorBuilder {
    @Override
    public TransactionCoordinator buildTransactionCoordinator(
        TransactionCoordinatorOwner owner, TransactionCoordinatorBuilder.Options options) {
      TransactionCoordinator coordinator = standard.buildTransactionCoordinator(owner, options);
      if (owner.getJdbcSessionOwner() instanceof SharedSessionContractImplementor session
          && session.getJdbcServices().getDialect() instanceof AccordDialect) {
        return new OptimisticCoordinator(
            coordinator,
            session.getJdbcServices().getSqlExceptionHelper().getSqlExceptionConverter());
      }
      return coordinator;
    }

    @Override
    public boolean isJta() {
      return false;
    }

    @Override
    public PhysicalConnectionHandlingMode getDefaultConnectionHandlingMode() {
      return standard.getDefaultConnectionHandlingMode();
    }

    @Override
    public DdlTransactionIsolator buildDdlTransactionIsolator(JdbcContext context) {
      return standard.buildDdlTransactionIsolator(context);
    }
  }
}
