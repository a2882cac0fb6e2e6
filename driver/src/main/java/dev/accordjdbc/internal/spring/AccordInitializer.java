package dev.accordjdbc.internal.spring;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.ClassUtils;

/** Lets a Spring Boot application run with nothing set but the URL. */
public final class AccordInitializer
    implements ApplicationContextInitializer<ConfigurableApplicationContext> {
  @Override
  public void initialize(ConfigurableApplicationContext context) {
    context.addBeanFactoryPostProcessor(AccordInitializer::addProcessors);
  }

  private static void addProcessors(ConfigurableListableBeanFactory beans) {
    beans.addBeanPostProcessor(new DriverClassDefault());
    if (ClassUtils.isPresent(
        "org.springframework.jdbc.core.JdbcTemplate", AccordInitializer.class.getClassLoader())) {
      beans.addBeanPostProcessor(new StaleVersionTranslation());
    }
  }
}
