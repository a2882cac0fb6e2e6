package dev.accordjdbc.benchmarks.harness;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The command line. {@link #USAGE} explains each part. */
public record Arguments(
    List<String> cases,
    int rounds,
    Duration round,
    Duration warmUp,
    int threads,
    int nodes,
    Duration distance,
    double scale,
    String options,
    List<String> variants,
    List<String> only,
    Path output) {

  public static final String USAGE =
      """
      Arguments: [case...] [--name value...]
        --rounds 5       measured rounds for each contender
        --seconds 3      the length of a round
        --warmup 10      seconds that each contender runs first; five times that in the first case
        --threads 32     for the cases that are not about one thread
        --nodes 1        3 starts a cluster with three replicas
        --distance 0     milliseconds added to each round trip to a single node
        --scale 1        multiplies the sizes of the large tables
        --options a=b    URL options for this driver
        --variant a=b    adds this driver with further options as a contender; may be repeated
        --only text      runs just the contenders whose names hold the text; may be repeated
        --out folder     for results.md and results.svg; benchmarks/target by default

      Cases (all by default; a name may end in *):""";

  public Arguments {
    if (nodes > 1 && !distance.isZero()) {
      throw new IllegalArgumentException("--distance works with one node only.");
    }
  }

  public static Arguments parse(String... args) {
    List<String> cases = new ArrayList<>();
    Map<String, List<String>> given = new HashMap<>();
    for (Iterator<String> words = List.of(args).iterator(); words.hasNext(); ) {
      String word = words.next();
      if (!word.startsWith("--")) {
        cases.add(word);
      } else if (!USAGE.contains("  " + word + " ")) {
        throw new IllegalArgumentException("Unknown argument " + word + ".");
      } else if (!words.hasNext()) {
        throw new IllegalArgumentException(word + " needs a value.");
      } else {
        given.computeIfAbsent(word.substring(2), name -> new ArrayList<>()).add(words.next());
      }
    }
    return new Arguments(
        cases,
        (int) number(given, "rounds", 5, 1),
        Duration.ofMillis((long) (number(given, "seconds", 3, 0.001) * 1000)),
        Duration.ofMillis((long) (number(given, "warmup", 10, 0) * 1000)),
        (int) number(given, "threads", 32, 1),
        (int) number(given, "nodes", 1, 1),
        Duration.ofNanos((long) (number(given, "distance", 0, 0) * 1e6)),
        number(given, "scale", 1, 0.001),
        String.join("&", given.getOrDefault("options", List.of())),
        given.getOrDefault("variant", List.of()),
        given.getOrDefault("only", List.of()),
        Path.of(given.getOrDefault("out", List.of("benchmarks/target")).get(0)));
  }

  private static double number(
      Map<String, List<String>> given, String name, double fallback, double least) {
    List<String> texts = given.get(name);
    if (texts == null) {
      return fallback;
    }
    String text = texts.get(texts.size() - 1);
    if (!text.matches("\\d+(\\.\\d+)?") || Double.parseDouble(text) < least) {
      throw new IllegalArgumentException(
          "--" + name + " must be a number of at least " + least + ", not " + text + ".");
    }
    return Double.parseDouble(text);
  }

  /** Whether {@code --only} lets this contender run. */
  public boolean runs(String contender) {
    return only.isEmpty() || only.stream().anyMatch(contender::contains);
  }

  /** A table's size under {@code --scale}. */
  public int scaled(int size) {
    return Math.max(2, (int) (size * scale));
  }
}
