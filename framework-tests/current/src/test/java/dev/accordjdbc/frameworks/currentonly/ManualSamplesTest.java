package dev.accordjdbc.frameworks.currentonly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each Java sample in the framework pages is an excerpt of code that is compiled and run. */
class ManualSamplesTest {
  private static final Path ROOT = Path.of("../..");
  private static final Pattern SAMPLE = Pattern.compile("(?s)```java\n(.*?)```");

  static Stream<String> samples() throws IOException {
    return SAMPLE.matcher(read("docs/frameworks", ".md")).results().map(match -> match.group(1));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void isInTheSources(String sample) throws IOException {
    String sources =
        read("framework-tests/current/src", ".java") + read("examples/shop/src", ".java");

    assertThat(squeezed(sources).contains(squeezed(sample))).as(sample).isTrue();
  }

  private static String squeezed(String code) {
    return code.replaceAll("\\s", "");
  }

  private static String read(String folder, String suffix) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      for (Path file : files.filter(path -> path.toString().endsWith(suffix)).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }
}
