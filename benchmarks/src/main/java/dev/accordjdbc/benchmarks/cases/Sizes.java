package dev.accordjdbc.benchmarks.cases;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The same work at several sizes, the largest first. Rates count units of work, so a ratio near or
 * above 1 shows that time grows no faster than the job.
 */
final class Sizes {
  private Sizes() {}

  static List<Contender> of(String what, int threads, Stage.Factory<Integer> work, int... sizes)
      throws Exception {
    List<Contender> contenders = new ArrayList<>();
    for (int size : sizes) {
      contenders.add(
          new Contender(
              String.format(Locale.ROOT, "%,d %s", size, what), threads, work.apply(size)));
    }
    return contenders;
  }

  /** The texts for 0 up to the count, separated by commas. */
  static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(", "));
  }
}
