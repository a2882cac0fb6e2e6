package dev.accordjdbc.benchmarks.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The results as Markdown. */
public final class Report {
  private Report() {}

  public static String heading(Arguments arguments) {
    return String.format(
        Locale.ROOT,
        "%d rounds of %.1f s after %.0f s of warm-up; %d node(s) and the client on %d cores; Java %s; scale %s%s%s.%n",
        arguments.rounds(),
        arguments.round().toMillis() / 1e3,
        arguments.warmUp().toMillis() / 1e3,
        arguments.nodes(),
        Runtime.getRuntime().availableProcessors(),
        Runtime.version(),
        arguments.scale(),
        arguments.distance().isZero()
            ? ""
            : "; " + arguments.distance().toNanos() / 1e6 + " ms away",
        arguments.options().isEmpty() ? "" : "; options " + arguments.options());
  }

  public static String section(Outcome outcome) {
    Case work = outcome.work();
    Score first = outcome.scores().get(0);
    StringBuilder text = new StringBuilder();
    text.append("### ")
        .append(work.name())
        .append("\n\n")
        .append(work.description())
        .append(", on Cassandra ")
        .append(work.version().release())
        .append(".\n\n");
    text.append("| Contender | Threads | ")
        .append(work.unit())
        .append(
            " a second | First ÷ this | Target | p50 ms | p99 ms | Requests each | KB each | Client CPU µs each | Errors |\n")
        .append("|---".repeat(11))
        .append("|\n");
    outcome.scores().forEach(score -> text.append(row(score, first)));
    return text.toString();
  }

  private static String row(Score score, Score first) {
    // With --only, the first may be a peer, which has no aims.
    double target = first.contender.target() == 0 ? score.contender.target() : 0;
    List<Double> ratios = first.ratiosTo(score);
    boolean compared = !score.equals(first);
    return Stream.of(
            score.contender.name(),
            String.valueOf(score.contender.threads()),
            spread(score.rates),
            compared ? spread(ratios) : "",
            compared && target > 0
                ? figure(target) + (Score.median(ratios) >= target ? " met" : " missed")
                : "",
            figure(score.latencyNanos.getValueAtPercentile(50) / 1e6),
            figure(score.latencyNanos.getValueAtPercentile(99) / 1e6),
            figure(score.perUnit(score.requests)),
            figure(score.perUnit(score.allocatedBytes) / 1e3),
            figure(score.perUnit(score.cpuNanos) / 1e3),
            score.errors.toString())
        .collect(joining(" | ", "| ", " |\n"));
  }

  /** The median, with the range. */
  private static String spread(List<Double> values) {
    return figure(Score.median(values))
        + " ("
        + figure(Collections.min(values))
        + " to "
        + figure(Collections.max(values))
        + ")";
  }

  /** Three significant digits, which is more than the noise allows. */
  static String figure(double value) {
    if (!Double.isFinite(value)) {
      return "n/a";
    }
    BigDecimal rounded = new BigDecimal(value, new MathContext(3)).stripTrailingZeros();
    return value >= 1000 ? String.format(Locale.ROOT, "%,.0f", rounded) : rounded.toPlainString();
  }

  public static void write(Arguments arguments, List<Outcome> outcomes) throws IOException {
    Path folder = Files.createDirectories(arguments.output());
    Files.writeString(
        folder.resolve("results.md"),
        heading(arguments) + "\n" + outcomes.stream().map(Report::section).collect(joining("\n")));
    Files.writeString(folder.resolve("results.svg"), Chart.draw(outcomes));
  }
}
