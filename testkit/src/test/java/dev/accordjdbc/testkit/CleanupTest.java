package dev.accordjdbc.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class CleanupTest {
  /** Stands for a test JVM that has frozen one of its nodes. */
  static final class Owner {
    public static void main(String[] args) throws Exception {
      Workspace workspace = new Workspace();
      Path folder = workspace.folder("node");
      Process node =
          workspace.start(new ProcessBuilder("sh", "-c", "kill -STOP $$"), folder.resolve("log"));
      System.out.println(folder.getParent());
      node.waitFor();
    }

    private Owner() {}
  }

  @Test
  void nothingOutlivesAKilledJvm() throws Exception {
    Process owner =
        new ProcessBuilder(
                JavaHome.current().executable(),
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName())
            .start();
    try {
      Path folder = Path.of(owner.inputReader(UTF_8).readLine());
      List<ProcessHandle> children = owner.descendants().toList();
      assertThat(folder).isNotEmptyDirectory();
      assertThat(children).as("the janitor and the node").hasSize(2);

      owner.destroyForcibly();

      for (ProcessHandle child : children) {
        // A dead process that nothing has reaped is still listed, but has no command.
        while (child.isAlive() && child.info().command().isPresent()) {
          Thread.sleep(50);
        }
      }
      assertThat(folder).doesNotExist();
    } finally {
      owner.destroyForcibly();
    }
  }

  @Test
  void aNodeThatCannotStartShowsItsLogAndLeavesNothing() {
    List<ProcessHandle> before = ProcessHandle.current().children().toList();

    assertThatThrownBy(
            () -> LocalCluster.builder(CassandraVersion.V6_0).yaml("no_such_key", 1).start())
        .hasMessageContainingAll("exited with status", "no_such_key");

    assertThat(ProcessHandle.current().children()).isSubsetOf(before);
  }
}
