package dev.accordjdbc.conformance.history;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.history.Recorded.Append;
import dev.accordjdbc.conformance.history.Recorded.Operation;
import dev.accordjdbc.conformance.history.Recorded.Read;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.conformance.workload.Attempt.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The checker is only proof if it can fail, so it gets a history for each thing that it reports.
 */
class HistoryCheckerTest {
  /**
   * Transactions are separated by {@code ;} and overlap unless they start with {@code then}. {@code
   * x+1} appends and {@code x=12} reads the elements 1 and 2.
   */
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      LOST_WRITE         | x+1; x+2                       | x=2
      LOST_WRITE         | unknown x+1 y+2                | x=1
      APPLIED_TWICE      | x+1                            | x=11
      INVENTED_WRITE     | x+1                            | x=1 y=1
      FAILED_BUT_APPLIED | failed x+1                     | x=1
      G1A                | failed x+1; failed x=1         | x=
      G1B                | x+1 x+2; x=1                   | x=12
      OWN_WRITE_UNSEEN   | x+1 x=                         | x=1
      DIVERGENT_READ     | x+1; x+2; x=2                  | x=12
      G0                 | x+1 y+2; x+3 y+4               | x=13 y=42
      G1C                | x+1 y=2; y+2 x=1               | x=1 y=2
      G_SINGLE           | x+1 y+2; x= y=2                | x=1 y=2
      G_SINGLE           | x= x+1; x= x+2                 | x=12
      G2                 | x= y+1; y= x+2                 | x=2 y=1
      G2                 | x+1; y+2; x=1 y=; x= y=2       | x=1 y=2
      REAL_TIME          | x+1; then y+2; then x=         | x=1 y=2
      REAL_TIME          | x+1; then x+2                  | x=21
      REAL_TIME          | x=1; then unknown x+1          | x=1
      """)
  void finds(Anomaly.Type type, String history, String finalLists) {
    assertThat(check(history, finalLists)).extracting(Anomaly::type).contains(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x+1; x=                                | x=1
      unknown x+1; then x=; then x=1         | x=1
      unknown x+1 y=; y+2 x=                 | y=2
      x+1 y+2; failed x= y=2 x+3 x=3         | x=1 y=2
      x= x+1 x=1 x+2; then x=12 x+3 x=123    | x=123
      """)
  void accepts(String history, String finalLists) {
    assertThat(check(history, finalLists)).isEmpty();
  }

  @Test
  void acceptsALongSerialHistoryAndFindsOneStaleReadInIt() {
    Random random = new Random(1);
    Map<Long, List<Long>> lists = new HashMap<>();
    List<Recorded> history = new ArrayList<>();
    for (long time = 0; time < 10_000; time++) {
      long read = time / 10 + random.nextInt(5);
      long written = time / 10 + random.nextInt(5);
      List<Operation> operations =
          List.of(
              new Read(read, List.copyOf(lists.getOrDefault(read, List.of()))),
              new Append(written, time));
      lists.computeIfAbsent(written, key -> new ArrayList<>()).add(time);
      history.add(
          new Recorded(
              operations,
              new Attempt(
                  Outcome.COMMITTED, null, time - random.nextInt(9), time + random.nextInt(9))));
    }
    Collections.shuffle(history, random);
    assertThat(HistoryChecker.check(history, lists)).isEmpty();

    history.add(
        new Recorded(
            List.of(new Read(500, List.of())), new Attempt(Outcome.COMMITTED, null, 5_100, 5_101)));

    assertThat(HistoryChecker.check(history, lists))
        .extracting(Anomaly::type)
        .containsExactly(Anomaly.Type.REAL_TIME);
  }

  private static List<Anomaly> check(String transactions, String finalLists) {
    List<Recorded> history = new ArrayList<>();
    long time = 0;
    for (String text : transactions.split(";", -1)) {
      time += text.contains("then") ? 2 : 0;
      Outcome outcome =
          text.contains("failed")
              ? Outcome.FAILED
              : text.contains("unknown") ? Outcome.UNKNOWN : Outcome.COMMITTED;
      history.add(new Recorded(operations(text), new Attempt(outcome, null, time, time + 1)));
    }
    return HistoryChecker.check(
        history,
        operations(finalLists).stream()
            .map(Read.class::cast)
            .collect(toMap(Read::key, Read::elements)));
  }

  private static List<Operation> operations(String text) {
    return Pattern.compile("(\\w)([+=])(\\d*)")
        .matcher(text)
        .results()
        .<Operation>map(
            match ->
                match.group(2).equals("+")
                    ? new Append(match.group(1).charAt(0), Long.parseLong(match.group(3)))
                    : new Read(
                        match.group(1).charAt(0),
                        match.group(3).chars().mapToObj(digit -> (long) digit - '0').toList()))
        .toList();
  }
}
