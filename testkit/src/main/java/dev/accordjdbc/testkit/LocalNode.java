package dev.accordjdbc.testkit;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** One Cassandra process of a {@link LocalCluster}, and the faults that a test can give it. */
public final class LocalNode {
  private static final Duration START_LIMIT = Duration.ofMinutes(6);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final String LISTENING = "Starting listening for CQL clients";

  private final Workspace workspace;
  private final ProcessBuilder command;
  private final InetSocketAddress address;
  private final Path log;
  private volatile Process process;

  LocalNode(Workspace workspace, ProcessBuilder command, InetSocketAddress address)
      throws IOException {
    this.workspace = workspace;
    this.command = command;
    this.address = address;
    this.log = command.directory().toPath().resolve("output.log");
    this.process = workspace.start(command, log);
  }

  /** Where clients connect. It stays the same across restarts. */
  public InetSocketAddress address() {
    return address;
  }

  /** The id of its process, which changes with each restart. */
  public long pid() {
    return process.pid();
  }

  /** Whether the process exists, frozen or not. */
  public boolean isAlive() {
    return process.isAlive();
  }

  /** What the node has logged since it last started: mostly warnings and errors. */
  public String log() {
    return Unchecked.get(() -> Workspace.read(log));
  }

  /** Ends the process at once, as {@code kill -9} does. Its data stays. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Stops the process with SIGSTOP: its sockets stay open and it answers nothing. */
  public void freeze() {
    signal("STOP");
  }

  /** Lets a frozen process go on. */
  public void resume() {
    signal("CONT");
  }

  /** Kills the node if it runs, starts it on the same data, and waits until it takes clients. */
  public void restart() {
    relaunch();
    awaitClients();
  }

  void relaunch() {
    kill();
    process = Unchecked.get(() -> workspace.start(command, log));
  }

  void awaitClients() {
    // The log comes first, so that no other program's socket is taken for the node's.
    await("take clients", () -> log().contains(LISTENING) && accepts());
  }

  void awaitSuperuser() {
    await("create its superuser", () -> log().contains("Created default superuser role"));
  }

  private void await(String goal, BooleanSupplier reached) {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (!reached.getAsBoolean()) {
      boolean exited = Unchecked.get(() -> process.waitFor(POLL.toMillis(), TimeUnit.MILLISECONDS));
      if (exited || System.nanoTime() - deadline > 0) {
        String cause =
            exited
                ? "exited with status " + process.exitValue()
                : "did not " + goal + " in " + START_LIMIT.toMinutes() + " minutes";
        throw new IllegalStateException(
            "Cassandra on %s %s. Its log ends:%n%s"
                .formatted(
                    Addresses.format(address), cause, Unchecked.get(() -> Workspace.tail(log))));
      }
    }
  }

  private boolean accepts() {
    try (Socket socket = new Socket()) {
      socket.connect(address, (int) POLL.toMillis());
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  private void signal(String name) {
    if (!isAlive()) {
      throw new IllegalStateException("The node is not running. Restart it first.");
    }
    // The shell's own kill, because minimal systems have no kill program.
    ProcessBuilder kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid());
    if (Unchecked.get(() -> kill.start().waitFor()) != 0) {
      throw new IllegalStateException("Cannot send SIG" + name + " to process " + pid());
    }
  }
}
