package dev.accordjdbc.internal.spring;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/**
 * Spring Boot 3 defines a session to {@code localhost:9042} whenever Cassandra's Java driver is on
 * the class path, and the health check then fails the start. This driver brings that library along,
 * so the session is left out unless the application shows that it wants one.
 */
public final class CqlSessionFilter implements AutoConfigurationImportFilter, EnvironmentAware {
  private static final String CONFIGURATION =
      "org.springframework.boot.autoconfigure.cassandra.CassandraAutoConfiguration";

  private @Nullable Environment environment;

  @Override
  public void setEnvironment(Environment environment) {
    this.environment = environment;
  }

  @Override
  public boolean[] match(@Nullable String[] configurations, AutoConfigurationMetadata metadata) {
    boolean[] kept = new boolean[configurations.length];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = !CONFIGURATION.equals(configurations[i]) || sessionIsWanted();
    }
    return kept;
  }

  private boolean sessionIsWanted() {
    return ClassUtils.isPresent(
            "org.springframework.data.cassandra.core.CassandraTemplate",
            getClass().getClassLoader())
        || Binder.get(requireNonNull(environment))
            .bind("spring.cassandra", Bindable.mapOf(String.class, Object.class))
            .isBound();
  }
}
