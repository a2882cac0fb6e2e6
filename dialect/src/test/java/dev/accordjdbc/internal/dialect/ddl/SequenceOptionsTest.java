package dev.accordjdbc.internal.dialect.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SequenceOptionsTest {
  @Test
  void blocksGiveTheValuesThatSingleStepsWould() {
    Random random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      long min = List.of(Long.MIN_VALUE, -20L, Long.MAX_VALUE - 41).get(random.nextInt(3));
      long max = min + 1 + random.nextInt(41);
      long start = min + random.nextInt((int) (max - min) + 1);
      long step = (1 + random.nextInt(9)) * (random.nextBoolean() ? 1L : -1L);
      SequenceOptions options =
          new SequenceOptions(start, step, min, max, random.nextBoolean(), 9, 0, start);
      assertThat(inBlocks(options, random)).as("%s", options).isEqualTo(oneByOne(options));
    }
  }

  private static List<Long> inBlocks(SequenceOptions options, Random random) {
    List<Long> values = new ArrayList<>();
    SequenceOptions.Block block = options.blockAfter(null, 1 + random.nextInt(9));
    while (block != null && values.size() < 100) {
      for (int i = 0; i < block.size(); i++) {
        values.add(block.first() + i * options.increment());
      }
      block = options.blockAfter(block.last(), 1 + random.nextInt(9));
    }
    return values.stream().limit(100).toList();
  }

  private static List<Long> oneByOne(SequenceOptions options) {
    List<Long> values = new ArrayList<>();
    long offset = options.start() - options.min();
    long span = options.max() - options.min();
    while (values.size() < 100) {
      if (offset < 0 || offset > span) {
        if (!options.cycle()) {
          break;
        }
        offset = options.increment() > 0 ? 0 : span;
      }
      values.add(options.min() + offset);
      offset += options.increment();
    }
    return values;
  }
}
