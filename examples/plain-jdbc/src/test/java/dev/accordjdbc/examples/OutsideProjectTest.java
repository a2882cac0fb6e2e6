package dev.accordjdbc.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Installs the last commit from a clone, and runs the quick start in a project of its own. */
@Tag("long")
class OutsideProjectTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final String QUICK_START = "src/main/java/dev/accordjdbc/examples/QuickStart.java";

  @TempDir Path temp;

  @Test
  void theQuickStartNeedsOnlyTheDriver() throws Exception {
    Path checkout = Path.of(run(Path.of("."), "git", "rev-parse", "--show-toplevel").strip());
    Path clone = temp.resolve("clone");
    run(temp, "git", "clone", "--quiet", checkout.toUri().toString(), clone.toString());
    maven(clone, "-pl", "driver", "-am", "-Dmaven.test.skip", "install");

    Path project = temp.resolve("project");
    Files.createDirectories(project.resolve(QUICK_START).getParent());
    Files.copy(
        clone.resolve("examples/plain-jdbc").resolve(QUICK_START), project.resolve(QUICK_START));
    try (InputStream pom = getClass().getResourceAsStream("/outside-pom.xml")) {
      Files.copy(pom, project.resolve("pom.xml"));
    }
    maven(
        project,
        "-Ddriver.version=" + driverVersion(),
        "compile",
        "dependency:build-classpath",
        "-Dmdep.outputFile=classpath");

    String classpath = Files.readString(project.resolve("classpath"));
    assertThat(classpath)
        .contains(temp.toString())
        .doesNotContain(
            "hibernate", "springframework", "flyway", "liquibase", "micrometer", "HikariCP");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    assertThat(
            run(
                project,
                java,
                "-cp",
                "target/classes" + File.pathSeparator + classpath,
                QuickStart.class.getName(),
                db.server().url()))
        .containsSubsequence("alice has 70", "bob has 30");
  }

  private static String driverVersion() throws SQLException {
    try (Connection connection = db.connect()) {
      return connection.getMetaData().getDriverVersion();
    }
  }

  /**
   * Installs into a repository of the test's own. Maven 3.9 also reads the user's, to save
   * downloads.
   */
  private void maven(Path directory, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(File.separatorChar == '/' ? "mvn" : "mvn.cmd", "-B", "-q"));
    command.add("-Dmaven.repo.local=" + temp.resolve("repository"));
    command.add(
        "-Dmaven.repo.local.tail=" + Path.of(System.getProperty("user.home"), ".m2", "repository"));
    command.addAll(List.of(arguments));
    run(directory, command.toArray(String[]::new));
  }

  private static String run(Path directory, String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as("%s%n%s", List.of(command), output).isZero();
      return output;
    } finally {
      process.destroy();
    }
  }
}
