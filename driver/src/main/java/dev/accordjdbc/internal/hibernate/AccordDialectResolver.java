package dev.accordjdbc.internal.hibernate;

import dev.accordjdbc.internal.adapter.Product;
import org.hibernate.boot.registry.selector.spi.DialectSelector;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** Picks the dialect from a connection's metadata, or by {@code hibernate.dialect=Accord}. */
public final class AccordDialectResolver implements DialectResolver, DialectSelector {
  private static final long serialVersionUID = 1L;

  @Override
  public @Nullable Dialect resolveDialect(DialectResolutionInfo info) {
    return Product.DRIVER_NAME.equals(info.getDriverName()) ? new AccordDialect(info) : null;
  }

  @Override
  public @Nullable Class<? extends Dialect> resolve(String name) {
    return "Accord".equals(name) ? AccordDialect.class : null;
  }
}
