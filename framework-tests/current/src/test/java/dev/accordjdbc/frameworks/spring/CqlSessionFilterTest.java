package dev.accordjdbc.frameworks.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.internal.spring.CqlSessionFilter;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class CqlSessionFilterTest {
  @ParameterizedTest
  @CsvSource({
    "spring.datasource.url, false",
    "spring.cassandra.local-datacenter, true",
    "spring.cassandra.request.timeout, true"
  })
  void bootsOwnSessionStaysOnlyIfItIsConfigured(String property, boolean kept) {
    StandardEnvironment environment = new StandardEnvironment();
    environment.getPropertySources().addFirst(new MapPropertySource("test", Map.of(property, "1")));
    CqlSessionFilter filter = new CqlSessionFilter();
    filter.setEnvironment(environment);

    String[] candidates = {
      "org.springframework.boot.autoconfigure.cassandra.CassandraAutoConfiguration",
      "other.Configuration",
      null
    };

    assertThat(filter.match(candidates, null)).containsExactly(kept, true, true);
  }
}
