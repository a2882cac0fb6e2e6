package dev.accordjdbc.frameworks.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Starts a Spring Boot application that is told the URL and little else. */
public final class Boot {
  private Boot() {}

  public static ConfigurableApplicationContext start(
      Class<?> application, String url, String... properties) {
    return new SpringApplicationBuilder(application)
        .properties("spring.datasource.url=" + url)
        .properties(properties)
        .bannerMode(Banner.Mode.OFF)
        .initializers(
            (ConfigurableApplicationContext context) ->
                context.addBeanFactoryPostProcessor(
                    // Fails the start before any such session could dial Cassandra's default
                    // address.
                    beans ->
                        assertThat(beans.getBeanNamesForType(CqlSession.class, true, false))
                            .isEmpty()))
        .run();
  }

  /** A template whose transactions are independent of the caller's. */
  public static TransactionTemplate separately(PlatformTransactionManager manager) {
    TransactionTemplate template = new TransactionTemplate(manager);
    template.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    return template;
  }
}
