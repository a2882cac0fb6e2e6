package dev.accordjdbc.conformance.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a Java program to its end in a JVM of its own. */
public final class ChildJvm {
  private ChildJvm() {}

  /** Asserts that it exits with 0, and returns all that it printed. */
  public static String run(Path folder, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(arguments));
    Path output = Files.createTempFile(folder, "output", ".txt");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      process.getOutputStream().close();
      boolean ended = process.waitFor(10, TimeUnit.MINUTES);
      String printed = Files.readString(output);
      assertThat(ended && process.exitValue() == 0).as(printed).isTrue();
      return printed;
    } finally {
      process.destroyForcibly();
    }
  }
}
