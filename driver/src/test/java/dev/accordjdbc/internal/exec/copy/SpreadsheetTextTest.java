package dev.accordjdbc.internal.exec.copy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+49 30 1234",
        "-x",
        "@SUM(A1)",
        "  =A1",
        "\tx",
        "\n=A1",
        "007",
        "1e5",
        "2024-01-31",
        "12:30",
        "$5",
        "TRUE",
        "'=1"
      })
  void marksWhatASpreadsheetWouldChange(String text) {
    assertThat(SpreadsheetText.protect(text)).isEqualTo("'" + text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "plain", "12 Main Street", "'tis", "a=b", "truest"})
  void leavesOtherTextAlone(String text) {
    assertThat(SpreadsheetText.protect(text)).isEqualTo(text);
    assertThat(SpreadsheetText.restore(text)).isEqualTo(text);
  }

  @Test
  void anyTextComesBack() {
    Random random = new Random(1);
    String alphabet = "''=+-@ \t\n1.e$a";
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(6), 0, alphabet.length())
              .mapToObj(at -> alphabet.substring(at, at + 1))
              .collect(joining());
      assertThat(SpreadsheetText.restore(SpreadsheetText.protect(text))).isEqualTo(text);
    }
  }
}
