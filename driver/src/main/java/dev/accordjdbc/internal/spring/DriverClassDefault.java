package dev.accordjdbc.internal.spring;

import dev.accordjdbc.internal.adapter.Product;
import java.util.Set;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Names the driver's class wherever Spring Boot holds one of its URLs, because Boot derives classes
 * from a fixed list of URLs. The holders are matched by name: their packages differ between Boot 3
 * and 4.
 */
final class DriverClassDefault implements BeanPostProcessor {
  private static final Set<String> HOLDERS =
      Set.of("DataSourceProperties", "FlywayProperties", "LiquibaseProperties");

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    Class<?> type = bean.getClass();
    if (type.getName().startsWith("org.springframework.boot.")
        && HOLDERS.contains(type.getSimpleName())) {
      BeanWrapper holder = PropertyAccessorFactory.forBeanPropertyAccess(bean);
      if (Product.ownsUrl((String) holder.getPropertyValue("url"))
          && holder.getPropertyValue("driverClassName") == null) {
        holder.setPropertyValue("driverClassName", Product.DRIVER_CLASS);
      }
    }
    return bean;
  }
}
