package dev.accordjdbc.frameworks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;

/** Starts two JVMs at the same moment, as two instances of an application would. */
public final class Processes {
  private static final String READY = "ready";
  private static final String RESULT = "result ";

  private Processes() {}

  /** In the child: connects, waits for the other child to have connected, then does the work. */
  public static void whenBothAreReady(String url, Callable<Integer> work) throws Exception {
    try (Connection warm = DriverManager.getConnection(url)) {
      System.out.println(READY);
      if (System.in.read() >= 0) {
        System.out.println(RESULT + work.call());
      }
    }
  }

  /** Runs the class twice with the URL as its argument, and gives each child's result. */
  public static List<Integer> race(Class<?> main, String url) throws Exception {
    ProcessBuilder command = java(System.getProperty("java.class.path"), main, url);
    List<Process> children = List.of(command.start(), command.start());
    try {
      CyclicBarrier ready = new CyclicBarrier(2);
      return Race.of(2, number -> follow(children.get(number), ready));
    } finally {
      children.forEach(Process::destroyForcibly);
    }
  }

  /** A JVM that runs the class with the URL as its argument, its errors merged into its output. */
  public static ProcessBuilder java(String classPath, Class<?> main, String url) {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            classPath,
            main.getName(),
            url)
        .redirectErrorStream(true);
  }

  private static int follow(Process child, CyclicBarrier ready) throws Exception {
    StringBuilder output = new StringBuilder();
    BufferedReader lines = child.inputReader(UTF_8);
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      output.append(line).append('\n');
      if (line.equals(READY)) {
        ready.await(2, TimeUnit.MINUTES);
        child.getOutputStream().write('\n');
        child.getOutputStream().flush();
      } else if (line.startsWith(RESULT)) {
        return Integer.parseInt(line.substring(RESULT.length()));
      }
    }
    throw new AssertionError("The child ended without a result:\n" + output);
  }
}
