package dev.accordjdbc.testkit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the jars of a Cassandra release. It runs the user's own Maven, so that mirrors, proxies and
 * the local repository are honoured and no resolver lands on the test class path.
 */
final class ServerClasspath {
  private static final Logger LOG = LoggerFactory.getLogger(ServerClasspath.class);
  private static final Map<CassandraVersion, List<Path>> RESOLVED = new ConcurrentHashMap<>();
  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>dev.accordjdbc</groupId>
        <artifactId>cassandra-server</artifactId>
        <version>1</version>
        <dependencies>
          <dependency>
            <groupId>org.apache.cassandra</groupId>
            <artifactId>cassandra-all</artifactId>
            <version>%s</version>
          </dependency>
        </dependencies>
      </project>
      """;

  private ServerClasspath() {}

  static List<Path> of(CassandraVersion version, Workspace workspace)
      throws IOException, InterruptedException {
    Optional<String> folder = Setting.CLASSPATH.value(version);
    if (folder.isPresent()) {
      return jarsIn(Path.of(folder.get()), version);
    }
    List<Path> jars = RESOLVED.get(version);
    if (jars == null) {
      jars = resolve(version, workspace);
      RESOLVED.put(version, jars);
    }
    return jars;
  }

  private static List<Path> jarsIn(Path folder, CassandraVersion version) {
    File[] jars = folder.toFile().listFiles(file -> file.getName().endsWith(".jar"));
    if (jars == null || jars.length == 0) {
      throw new IllegalArgumentException(
          "%s names %s, which holds no jars. Name the lib folder of a Cassandra installation."
              .formatted(Setting.CLASSPATH.property(version), folder));
    }
    return Stream.of(jars).map(jar -> jar.toPath().toAbsolutePath()).sorted().toList();
  }

  private static List<Path> resolve(CassandraVersion version, Workspace workspace)
      throws IOException, InterruptedException {
    LOG.info("Resolving Cassandra {} with Maven; the first time downloads it", version.release());
    Path folder = workspace.folder("maven");
    Path output = folder.resolve("classpath");
    Path log = folder.resolve("log");
    Files.writeString(folder.resolve("pom.xml"), POM.formatted(version.release()));
    List<String> command = new ArrayList<>(List.of(maven(), "-B", "-q", GOAL));
    command.add("-Dmdep.outputFile=" + output);
    // Surefire names the repository of the build that runs the tests in localRepository.
    String repository =
        System.getProperty("maven.repo.local", System.getProperty("localRepository"));
    if (repository != null) {
      command.add("-Dmaven.repo.local=" + Path.of(repository).toAbsolutePath());
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    String remedy =
        "Put mvn on the PATH, or name a folder of Cassandra's jars with -D%s=<folder>."
            .formatted(Setting.CLASSPATH.property(version));
    Process process;
    try {
      process = workspace.start(builder, log);
    } catch (IOException e) {
      throw new IllegalStateException("Cannot run Maven. " + remedy, e);
    }
    if (process.waitFor() != 0) {
      throw new IllegalStateException(
          "Maven could not resolve Cassandra %s:%n%s"
              .formatted(version.release(), Workspace.tail(log)));
    }
    return Stream.of(Files.readString(output).strip().split(File.pathSeparator, -1))
        .map(Path::of)
        .toList();
  }

  private static String maven() {
    String name = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    return Stream.of(System.getProperty("maven.home"), System.getenv("MAVEN_HOME"))
        .filter(Objects::nonNull)
        .map(home -> Path.of(home, "bin", name))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst()
        .orElse(name);
  }
}
