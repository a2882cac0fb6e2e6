package dev.accordjdbc.frameworks.currentonly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.accordjdbc.AccordDriver;
import dev.accordjdbc.frameworks.Processes;
import dev.accordjdbc.frameworks.spring.Boot;
import dev.accordjdbc.testkit.CassandraExtension;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;

/** The adapters as they come out of the jar whose dependencies are relocated. */
public class SelfContainedJarTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  @Configuration
  @EnableAutoConfiguration
  static class Application {}

  /** Boots only if Spring, Flyway, Hibernate and Spring Data JDBC each find their adapter. */
  public static void main(String[] args) {
    try (ConfigurableApplicationContext app = Boot.start(Application.class, args[0])) {
      System.out.println(
          "Booted from " + AccordDriver.class.getProtectionDomain().getCodeSource().getLocation());
    }
  }

  @Test
  void aBootApplicationStartsOnIt() throws Exception {
    Path jar = Path.of("../../driver/target/accord-jdbc-" + driverVersion() + "-all.jar");
    assumeTrue(Files.exists(jar), "The jar is built by the package phase: run mvn verify.");
    String classPath = jar + File.pathSeparator + System.getProperty("java.class.path");

    Process child = Processes.java(classPath, SelfContainedJarTest.class, db.url()).start();

    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
        .containsPattern("Booted from .*-all\\.jar");
    assertThat(child.waitFor()).isZero();
  }

  private static String driverVersion() throws SQLException {
    try (Connection connection = db.connect()) {
      return connection.getMetaData().getDriverVersion();
    }
  }
}
