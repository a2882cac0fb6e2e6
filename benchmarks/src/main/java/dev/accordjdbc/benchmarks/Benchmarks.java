package dev.accordjdbc.benchmarks;

import dev.accordjdbc.benchmarks.cases.Cases;
import dev.accordjdbc.benchmarks.harness.Arguments;
import dev.accordjdbc.benchmarks.harness.Case;
import dev.accordjdbc.benchmarks.harness.Outcome;
import dev.accordjdbc.benchmarks.harness.Report;
import dev.accordjdbc.benchmarks.harness.Runner;
import dev.accordjdbc.benchmarks.harness.Servers;
import dev.accordjdbc.benchmarks.harness.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** The command. It exits with 1 if a case fails or leaves wrong data, not for a missed target. */
public final class Benchmarks {
  private Benchmarks() {}

  public static void main(String[] args) throws IOException {
    Arguments arguments;
    List<Case> cases;
    try {
      arguments = Arguments.parse(args);
      cases = Cases.named(arguments.cases());
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n\n" + Arguments.USAGE);
      Cases.all()
          .forEach(each -> System.err.printf("  %-22s %s%n", each.name(), each.description()));
      System.exit(2);
      return;
    }
    java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.SEVERE);
    System.exit(run(cases, arguments) ? 0 : 1);
  }

  private static boolean run(List<Case> cases, Arguments arguments) throws IOException {
    boolean passed = true;
    List<Outcome> outcomes = new ArrayList<>();
    System.out.println(Report.heading(arguments));
    try (Servers servers = new Servers(arguments.nodes())) {
      for (Case each : cases) {
        try (Stage stage = new Stage(servers.get(each.version()), arguments)) {
          Outcome outcome =
              new Outcome(
                  each, new Runner(stage, outcomes.isEmpty()).run(each.setup().apply(stage)));
          outcomes.add(outcome);
          System.out.println(Report.section(outcome));
        } catch (UnsupportedOperationException e) {
          System.out.println("Skipped " + each.name() + ": " + e.getMessage() + "\n");
        } catch (Exception e) {
          LoggerFactory.getLogger(Benchmarks.class).error("The case {} failed", each.name(), e);
          passed = false;
        }
        // After each case, so that a run that is cut short keeps what it measured.
        Report.write(arguments, outcomes);
      }
    }
    return passed;
  }
}
