package dev.accordjdbc.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A small process that outlives the test JVM to clean up after it. It reads process ids from its
 * input. When the input ends, however its writer ended, it kills them and deletes a folder.
 *
 * <p>The nodes cannot watch for that themselves, because a frozen one runs no code. This class may
 * use only the JDK.
 */
final class Janitor {
  private Janitor() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    // A handle remembers its process's start time, so a reused id is never killed.
    List<ProcessHandle> processes = new CopyOnWriteArrayList<>();
    // A hook, because Ctrl-C reaches this process too.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(processes, folder)));
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String id = input.readLine(); id != null; id = input.readLine()) {
      ProcessHandle.of(Long.parseLong(id)).ifPresent(processes::add);
    }
  }

  /** Kills the processes, waits until they can write no more, and deletes the folder. */
  static void cleanUp(List<ProcessHandle> processes, Path folder) {
    for (ProcessHandle process : processes) {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
    for (ProcessHandle process : processes) {
      // Bounded: where nothing reaps orphans, a dead process stays listed.
      process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
    }
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete " + folder, e);
    }
  }
}
