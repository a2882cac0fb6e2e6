package dev.accordjdbc.benchmarks.harness;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** An SVG bar for each contender's median, with its range. Each case has its own scale. */
final class Chart {
  private static final int LEFT = 230;
  private static final int BAR_WIDTH = 440;
  private static final int LINE = 20;

  private final StringBuilder shapes = new StringBuilder();
  private int y;

  private Chart() {}

  static String draw(List<Outcome> outcomes) {
    Chart chart = new Chart();
    outcomes.forEach(chart::group);
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="760" height="%s" font-family="sans-serif" font-size="12">
        <title>Median throughput, with the range over the rounds. Longer is better.</title>
        <rect width="100%%" height="100%%" fill="white"/>
        %s</svg>
        """
        .formatted(chart.y + LINE, chart.shapes);
  }

  private void group(Outcome outcome) {
    y += LINE + 8;
    add(
        "<text x='10' y='%d' font-weight='bold'>%s (%s a second)</text>",
        y, escape(outcome.work().description()), outcome.work().unit());
    double most =
        outcome.scores().stream()
            .flatMap(score -> score.rates.stream())
            .max(Double::compare)
            .orElseThrow();
    for (Score score : outcome.scores()) {
      y += LINE;
      double median = Score.median(score.rates);
      double low = LEFT + BAR_WIDTH * Collections.min(score.rates) / most;
      double high = LEFT + BAR_WIDTH * Collections.max(score.rates) / most;
      String colour = score.contender.name().startsWith("accord-jdbc") ? "#2b6cb0" : "#a0aec0";
      add(
          "<text x='%d' y='%d' text-anchor='end'>%s</text>",
          LEFT - 8, y, escape(score.contender.name()));
      add(
          "<rect x='%d' y='%d' width='%.1f' height='14' fill='%s'/>",
          LEFT, y - 11, BAR_WIDTH * median / most, colour);
      add("<path d='M%.1f %dH%.1f' stroke='black'/>", low, y - 4, high);
      add("<text x='%.1f' y='%d'>%s</text>", high + 6, y, Report.figure(median));
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is no dependency.
  private void add(String format, Object... values) {
    shapes.append(String.format(Locale.ROOT, format, values)).append('\n');
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
