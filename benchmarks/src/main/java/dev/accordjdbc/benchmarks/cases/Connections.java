package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The cost of connecting. Its main method is the new JVM of {@link #first}. */
final class Connections {
  private Connections() {}

  static Trial further(Stage stage) throws Exception {
    return new Trial(
        stage.besideIng(
            10,
            url -> {
              stage.own(DriverManager.getConnection(url));
              return worker -> {
                DriverManager.getConnection(url).close();
                return 1;
              };
            }));
  }

  /** In a JVM of its own, since loading classes is most of what a first connection costs. */
  static Trial first(Stage stage) throws Exception {
    stage.table("greetings", "id int PRIMARY KEY", false).fill("id", 1, List::of);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new Trial(
        stage.besideIng(
            1,
            url ->
                worker -> {
                  Process child =
                      new ProcessBuilder(
                              java,
                              "-cp",
                              System.getProperty("java.class.path"),
                              Connections.class.getName(),
                              url)
                          .inheritIO()
                          .start();
                  Trial.expect(0, child.waitFor(), "The exit status");
                  return 1;
                }));
  }

  /** Connects, reads a row and ends at once: closing is not what is measured. */
  public static void main(String[] args) {
    int status = 1;
    try (Statement statement = DriverManager.getConnection(args[0]).createStatement();
        ResultSet row = statement.executeQuery("SELECT id FROM greetings WHERE id = 0")) {
      status = row.next() ? 0 : 1;
    } catch (SQLException e) {
      System.err.println(e.getMessage());
    }
    System.exit(status);
  }
}
