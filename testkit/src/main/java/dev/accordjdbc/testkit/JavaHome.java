package dev.accordjdbc.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Java installation and its feature version, such as 17. */
record JavaHome(Path path, int version) {
  private static final Logger LOG = LoggerFactory.getLogger(JavaHome.class);
  private static final Pattern VERSION = Pattern.compile(" version \"(?:1\\.)?(\\d+)");

  static JavaHome current() {
    return new JavaHome(Path.of(System.getProperty("java.home")), Runtime.version().feature());
  }

  /** The configured Java, else the running one, else any installed one that Cassandra runs on. */
  static JavaHome suiting(CassandraVersion cassandra) {
    Optional<String> configured = Setting.JAVA_HOME.value(cassandra);
    if (configured.isPresent()) {
      return choose(cassandra, List.of(Path.of(configured.get())));
    }
    JavaHome current = current();
    if (cassandra.javaVersions().contains(current.version)) {
      return current;
    }
    JavaHome other = choose(cassandra, installed());
    LOG.warn(
        "Cassandra {} does not run on Java {}; using Java {} in {}",
        cassandra.release(),
        current.version,
        other.version,
        other.path);
    return other;
  }

  static JavaHome choose(CassandraVersion cassandra, List<Path> candidates) {
    List<JavaHome> found = candidates.stream().flatMap(path -> at(path).stream()).toList();
    return cassandra.javaVersions().stream()
        .flatMap(wanted -> found.stream().filter(home -> home.version == wanted))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "Cassandra %s runs on Java %s, and none of these is one: %s. Install one and name it with -D%s=<folder>."
                        .formatted(
                            cassandra.release(),
                            cassandra.javaVersions(),
                            candidates,
                            Setting.JAVA_HOME.property(cassandra))));
  }

  String executable() {
    return executable(path);
  }

  private static String executable(Path home) {
    return home.resolve("bin").resolve("java").toString();
  }

  /** Asks the program itself, because some builds have no release file. */
  private static Optional<JavaHome> at(Path path) {
    try {
      Process java =
          new ProcessBuilder(executable(path), "-version").redirectErrorStream(true).start();
      Matcher matcher = VERSION.matcher(new String(java.getInputStream().readAllBytes(), UTF_8));
      return matcher.find()
          ? Optional.of(new JavaHome(path, Integer.parseInt(matcher.group(1))))
          : Optional.empty();
    } catch (IOException notAJavaHome) {
      return Optional.empty();
    }
  }

  private static List<Path> installed() {
    List<Path> homes = new ArrayList<>();
    // JAVA_HOME, JAVA11_HOME as Cassandra's scripts read it, JAVA_HOME_17_X64 on GitHub's runners.
    new TreeMap<>(System.getenv())
        .forEach(
            (name, value) -> {
              if (name.matches("JAVA\\d*_HOME(_\\d+_\\w+)?")) {
                homes.add(Path.of(value));
              }
            });
    String user = System.getProperty("user.home");
    for (String parent :
        List.of(
            "/usr/lib/jvm",
            "/Library/Java/JavaVirtualMachines",
            user + "/.sdkman/candidates/java",
            user + "/.jdks")) {
      for (File child : requireNonNullElse(new File(parent).listFiles(), new File[0])) {
        Path bundled = child.toPath().resolve("Contents/Home");
        homes.add(Files.isDirectory(bundled) ? bundled : child.toPath());
      }
    }
    return homes;
  }
}
