package dev.accordjdbc.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A temporary folder and the processes that work in it. Neither outlives this JVM. */
final class Workspace implements AutoCloseable {
  private static final int TAIL_LINES = 40;

  private final Path root;
  private final Process janitor;
  private final List<ProcessHandle> processes = new CopyOnWriteArrayList<>();

  Workspace() throws IOException {
    root = Files.createTempDirectory("accord-testkit-").toAbsolutePath();
    janitor =
        new ProcessBuilder(
                JavaHome.current().executable(),
                "-Xmx32m",
                "-Xint",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                ownClasses(),
                Janitor.class.getName(),
                root.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  Path folder(String name) throws IOException {
    return Files.createDirectories(root.resolve(name));
  }

  /** Starts a process whose output replaces the log. */
  Process start(ProcessBuilder builder, Path log) throws IOException {
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    processes.add(process.toHandle());
    janitor.getOutputStream().write((process.pid() + "\n").getBytes(UTF_8));
    janitor.getOutputStream().flush();
    return process;
  }

  /** The end of a log, for a message. */
  static String tail(Path log) throws IOException {
    List<String> lines = read(log).lines().toList();
    return String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
  }

  /** A log that may end in half a character, since its process is still writing. */
  static String read(Path log) throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  @Override
  public void close() {
    Janitor.cleanUp(processes, root);
    janitor.destroyForcibly().onExit().join();
  }

  private static String ownClasses() {
    URL location = Janitor.class.getProtectionDomain().getCodeSource().getLocation();
    try {
      return Path.of(location.toURI()).toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException("Cannot locate the testkit's classes at " + location, e);
    }
  }
}
