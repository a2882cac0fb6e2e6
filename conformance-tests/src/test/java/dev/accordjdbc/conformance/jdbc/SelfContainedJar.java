package dev.accordjdbc.conformance.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.accordjdbc.AccordDriver;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;

/**
 * The self-contained jar, loaded as a tool loads it: beside the tests' classes and nothing else.
 */
public final class SelfContainedJar {
  private final ClassLoader loader;

  /** The loader stays open, since a session's threads load classes while they end. */
  public SelfContainedJar(Path jar) throws IOException {
    URL[] classPath = {
      jar.toUri().toURL(), getClass().getProtectionDomain().getCodeSource().getLocation()
    };
    loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader());
  }

  /** Skips the test if the jar has not been built. */
  public static Path pathFor(Connection connection) throws SQLException {
    Path jar =
        Path.of(
            "..",
            "driver",
            "target",
            "accord-jdbc-" + connection.getMetaData().getDriverVersion() + "-all.jar");
    assumeTrue(Files.exists(jar), "The jar is built by the package phase: run mvn verify.");
    return jar;
  }

  Class<?> load(Class<?> namesake) throws ClassNotFoundException {
    return loader.loadClass(namesake.getName());
  }

  public Connection connect(String url) throws SQLException, ReflectiveOperationException {
    Driver driver = (Driver) load(AccordDriver.class).getConstructor().newInstance();
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return driver.connect(url, new Properties());
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
